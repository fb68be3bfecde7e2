#version 450
// gl_out[] has gl_Layer and gl_ViewportIndex, except for Vulkan
// variant: --target-env=opengl
// has: OpMemberDecorate %gl_PerVertex \d BuiltIn Layer
// has: OpMemberDecorate %gl_PerVertex \d BuiltIn ViewportIndex
// variant: --target-env=vulkan1.2
// error: gl_ViewportIndex
#extension GL_NV_viewport_array2 : require
layout(vertices = 3) out;
void main()
{
    gl_out[gl_InvocationID].gl_ViewportIndex = 1;
    gl_out[gl_InvocationID].gl_Layer = 2;
}
