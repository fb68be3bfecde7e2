#version 450
// flags: --target-env=vulkan1.1
// variant: -DF=subgroupAdd --device-lacks=VK_SUBGROUP_FEATURE_ARITHMETIC_BIT
// error: VK_SUBGROUP_FEATURE_ARITHMETIC_BIT
// variant: -DF=subgroupQuadSwapDiagonal --device-lacks=VK_SUBGROUP_FEATURE_QUAD_BIT
// error: VK_SUBGROUP_FEATURE_QUAD_BIT
// variant: -DF=subgroupAdd --device-lacks=VK_SUBGROUP_FEATURE_QUAD_BIT
// variant: -DF=subgroupPartitionNV --device-has=VK_SUBGROUP_FEATURE_BASIC_BIT
// error: VK_SUBGROUP_FEATURE_(BALLOT|PARTITIONED)_BIT
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_NV_shader_subgroup_partitioned : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    v[0] = int(F(v[1])); // <- error
}
