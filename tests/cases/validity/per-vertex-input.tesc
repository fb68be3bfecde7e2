#version 450
// only a fragment input can be per-vertex
// error: pervertexEXT
#extension GL_EXT_fragment_shader_barycentric : require
layout(vertices = 3) out;
layout(location = 0) pervertexEXT in vec3 corners[]; // <- error
void main() {}
