#version 460
// a vote among four invocations
// flags: --target-env=vulkan1.3
// expect: v[32] = 3 3 3 3 1 1 1 1 0 0 0 0
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_quad_control : require
layout(local_size_x = 32) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main()
{
    bool early = v[gl_LocalInvocationIndex] < 6;
    v[32 + gl_LocalInvocationIndex] = 2 * int(subgroupQuadAll(early)) + int(subgroupQuadAny(early));
}
