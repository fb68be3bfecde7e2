#version 460
// only a variable or a whole block can be per-vertex
// error: cannot be per-vertex unless its block 'Inputs' is
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) in Inputs { pervertexEXT vec4 color; } inputs; // <- error
layout(location = 0) out vec4 result;
void main() { result = inputs.color; }
