#version 310 es
// has: OpConvertSToF
// expect: v[0] = 15
#extension GL_EXT_shader_implicit_conversions : require
#extension GL_EXT_shader_non_constant_global_initializers : require
layout(local_size_x = 1) in;
layout(binding = 0, std430) buffer Io { int v[64]; };
int initial_value = v[6];
void main() { v[0] = int(initial_value * 2.5); }
