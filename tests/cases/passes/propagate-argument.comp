#version 450
// an array that the callee only reads is passed without a copy
// flags: --passes=propagate-copies
// expect: v[32] = 12
// has: OpFunctionCall %int \S+ %values
// lacks: OpLoad %_arr_
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int pick(int from[8], const int k) { return from[k]; }
void main() { int values[8]; for (int i = 0; i < 8; i++) values[i] = v[i] * 3; v[32] = pick(values, v[4]); }
