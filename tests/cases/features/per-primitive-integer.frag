#version 450
// Vulkan requires Flat on an integer input even where GLSL needs no `flat`.
// flags: --target-env=vulkan1.3
// has: OpDecorate %face Flat
#extension GL_EXT_mesh_shader : require
layout(location = 0) perprimitiveEXT in int face;
layout(location = 0) out vec4 color;
void main() { color = vec4(face); }
