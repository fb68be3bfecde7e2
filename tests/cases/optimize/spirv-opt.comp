#version 450
// SPIRV-Tools can still do it
// flags: --spirv-opt
// expect: v[32] = 3
// lacks: OpFunctionCall
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int find(int expected) { for (int i = 0; i < 8; i++) if (v[i] == expected) return i; return -1; }
void main() { v[32] = find(3); }
