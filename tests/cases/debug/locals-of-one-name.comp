#version 460
// after 1,024 names, the ids past 64 of one name are numbered, which spares SPIRV-Tools quadratic time
// flags: -g
// count: 1084 OpName %\w+ "t"
// has: OpName %\w+ "t_260"
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
#define X4(code) code code code code
#define USE { int t = v[0]; v[1] += t; }
void main() { X4(X4(X4(X4(X4(USE) USE)))) }
