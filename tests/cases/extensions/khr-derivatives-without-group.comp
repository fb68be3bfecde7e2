#version 460
// GL_KHR_compute_shader_derivatives requires a derivative group
// error: need a 'derivative_group_' layout
#extension GL_KHR_compute_shader_derivatives : require
layout(binding = 0) buffer Io { float value; };
void main() { value = dFdx(value); } // <- error
