#version 450
// textureQueryLod requires derivatives
// error: need a 'derivative_group_' layout
#extension GL_KHR_compute_shader_derivatives : require
layout(binding = 0) buffer Io { vec2 lod; };
layout(binding = 1) uniform sampler2D image;
void main() { lod = textureQueryLod(image, lod); } // <- error
