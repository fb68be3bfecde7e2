#version 450
// reductions and scans within the partitions {0 3 6} {1 4 7} {2 5}; an exclusive scan starts at the identity
// flags: --target-env=vulkan1.1 --device-lacks=VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV
// lacks: Partitioned\w*NV
// expect: v[64] = 9 12 7 9 12 7 9 12
// expect: v[72] = 0 1 2 3 5 7 9 12
// expect: v[80] = 1 1 1 1 2 3 4 10
// expect: v[88] = 2147483647 2147483647 2147483647 0 -1 -2 -3 -4
// expect: v[96] = 12 14 10 12 14 10 12 14
// expect: v[104] = -1 -1 -1 8 9 10 8 8
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    int lane = int(gl_SubgroupInvocationID), x = v[lane];
    uvec4 group = subgroupPartitionNV(x % 3);
    v[64 + lane] = subgroupPartitionedAddNV(x, group);
    v[72 + lane] = subgroupPartitionedInclusiveAddNV(x, group);
    v[80 + lane] = int(subgroupPartitionedExclusiveMulNV(float(x + 1), group));
    v[88 + lane] = subgroupPartitionedExclusiveMinNV(-x, group);
    v[96 + lane] = int(subgroupPartitionedMaxNV(uvec2(x, 2 * x), group).y);
    v[104 + lane] = subgroupPartitionedExclusiveAndNV(x + 8, group);
}
