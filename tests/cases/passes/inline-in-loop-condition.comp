#version 450
// a callee with control flow is inlined into a loop's test and into its step
// flags: --passes=inline
// expect: v[32] = 7
// lacks: OpFunctionCall
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
bool is_below(int i) { if (i > v[6]) return false; return true; }
int advance(int i) { if (i == 0) return 1; return i * 2; }
void main() { int sum = 0; for (int i = 0; is_below(i); i = advance(i)) sum += i; v[32] = sum; }
