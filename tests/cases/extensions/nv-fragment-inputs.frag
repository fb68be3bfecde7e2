#version 450
// has: BuiltIn BaryCoord(KHR|NV)
// has: OpDecorate %vertex_colors PerVertex(KHR|NV)
// has: BuiltIn (FragSizeEXT|FragmentSizeNV)
#extension GL_NV_fragment_shader_barycentric : require
#extension GL_NV_shading_rate_image : require
layout(location = 0) pervertexNV in vec4 vertex_colors[3];
layout(location = 0) out vec4 color;
void main() { color = vertex_colors[1] * gl_BaryCoordNV.y / gl_FragmentSizeNV.x; }
