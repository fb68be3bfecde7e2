#version 450
// flags: --target-env=vulkan1.2
// has: OpDecorate %face PerPrimitive
#extension GL_EXT_mesh_shader : require
layout(location = 1) perprimitiveEXT flat in uint face;
layout(location = 0) out uint id;
void main() { id = face; }
