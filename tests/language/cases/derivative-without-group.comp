#version 460
// a compute shader has derivatives only with a derivative group
// error: derivative_group_
#extension GL_KHR_compute_shader_derivatives : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() { v[0] = int(dFdx(float(v[1]))); }
