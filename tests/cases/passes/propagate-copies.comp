#version 450
// a copy of a uniform array is replaced by the array, whatever its layout and length
// flags: --passes=propagate-copies,dead-code
// expect: v[32] = 8
// lacks: OpVariable \S+ Function|OpLoopMerge
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 1, std140) uniform Table { int table[40]; };
void main() { int first[40] = table; int second[40] = first; v[32] = second[v[2]]; }
