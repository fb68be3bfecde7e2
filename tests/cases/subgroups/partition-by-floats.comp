#version 450
// -0.0 equals 0.0, and a NaN equals nothing, so that the search for its partition must end without a match
// flags: --target-env=vulkan1.1 --device-lacks=VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV
// expect: v[64] = 5 10 5 10 80 160 80 160
// expect: v[72] = 63 63 63 63 63 63
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    int lane = int(gl_SubgroupInvocationID), x = v[lane];
    v[64 + lane] = int(subgroupPartitionNV(vec2(x % 2, x / 4)).x);
    v[72 + lane] = int(subgroupPartitionNV(intBitsToFloat(x < 6 ? x << 31 : 0x7fc00000)).x);
}
