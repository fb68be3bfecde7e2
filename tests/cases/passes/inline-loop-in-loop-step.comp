#version 450
// a callee whose loop leaves an unreachable block is not inlined into a loop's step
// flags: --passes=inline
// expect: v[32] = 6
// has: OpFunctionCall
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int advance(int i) {
    for (int k = 0; k < 1; k++, i++)
        if (v[k] > 0) continue; else continue;
    return i;
}
void main() { int sum = 0; for (int i = 0; i < 4; i = advance(i)) sum += i; v[32] = sum; }
