#version 450
// subgroupPartitionNV of scalars and vectors, also where some invocations are inactive
// flags: --target-env=vulkan1.1 --device-lacks=VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV
// lacks: Partition(ed)?\w*NV
// lacks: SPV_NV_shader_subgroup_partitioned
// expect: v[64] = 73 146 36 73 146 36 73 146
// expect: v[72] = 5 10 5 10 80 160 80 160
// expect: v[80] = 7 7 7 248 248 248 248 248
// expect: v[88] = 88 89 36 72 144 36 72 144
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    int lane = int(gl_SubgroupInvocationID), x = v[lane];
    v[64 + lane] = int(subgroupPartitionNV(x % 3).x);
    v[72 + lane] = int(subgroupPartitionNV(ivec2(x % 2, x / 4)).x);
    v[80 + lane] = int(subgroupPartitionNV(x < 3).x);
    if (x >= 2) v[88 + lane] = int(subgroupPartitionNV(x % 3).x);
}
