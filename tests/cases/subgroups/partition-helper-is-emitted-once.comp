#version 450
// flags: --target-env=vulkan1.1
// variant:
// count: 3 OpGroupNonUniformPartition(NV|EXT)
// count: 1 = OpFunction\s
// variant: --device-lacks=VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV
// count: 3 OpFunctionCall
// count: 2 = OpFunction\s
#extension GL_NV_shader_subgroup_partitioned : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    for (int i = 0; i < 2; i++) v[i] = int(subgroupPartitionNV(v[i]).x);
    v[2] = int(subgroupPartitionNV(v[3]).x + subgroupPartitionNV(v[4]).x);
}
