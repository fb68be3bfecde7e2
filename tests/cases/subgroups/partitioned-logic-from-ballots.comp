#version 450
// flags: --target-env=vulkan1.1 --device-lacks=VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV
// expect: v[64] = 0 1 0 0 1 0 0 1
// expect: v[72] = 1 1 1 1 0 1 1 0
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    int lane = int(gl_SubgroupInvocationID), x = v[lane];
    uvec4 group = subgroupPartitionNV(x % 3);
    v[64 + lane] = int(subgroupPartitionedOrNV(x == 4, group));
    v[72 + lane] = int(subgroupPartitionedInclusiveAndNV(x != 4, group));
}
