#version 450
// has: BuiltIn Layer
// has: BuiltIn ViewportIndex
// has: OpAtomicFAddEXT
#extension GL_AMD_vertex_shader_layer : require
#extension GL_AMD_vertex_shader_viewport_index : require
#extension GL_NV_shader_atomic_float : require
layout(binding = 0) buffer Totals { float total; };
void main()
{
    gl_Position = vec4(atomicAdd(total, 1.0));
    gl_Layer = gl_InstanceIndex;
    gl_ViewportIndex = 1;
}
