#version 460
// rotations wrap around in their cluster
// flags: --target-env=vulkan1.3
// expect: v[32] = 3 0 1 2 7 4 5 6
// expect: v[48] = 1 1 1 1 1 1 1 1
// has: MaximallyReconvergesKHR
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_EXT_maximal_reconvergence : require
#extension GL_EXT_expect_assume : require
layout(local_size_x = 32) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() [[maximally_reconverges]]
{
    uint id = gl_SubgroupInvocationID;
    int own = v[id];
    assumeEXT(own >= 0);
    int near = subgroupClusteredRotate(own, 3, 4), far = subgroupRotate(own, 5);
    if (expectEXT(gl_LocalInvocationIndex < 8, true)) {
        v[32 + id] = near;
        v[48 + id] = int(far == (id + 5) % gl_SubgroupSize);
    }
}
