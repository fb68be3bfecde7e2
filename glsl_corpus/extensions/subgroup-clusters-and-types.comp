#version 450
// flags: --target-env=vulkan1.1
// has: ClusteredReduce
// has: PartitionedInclusiveScan
// has: OpGroupNonUniformInverseBallot
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_subgroup_uniform_control_flow : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer B { vec2 f; int64_t wide; uint u; };
void main() [[subgroup_uniform_control_flow]] {
    f = subgroupClusteredMax(f, 4) + subgroupPartitionedInclusiveAddNV(f, subgroupPartitionNV(u));
    subgroupMemoryBarrierBuffer();
    subgroupBarrier();
    if (subgroupInverseBallot(gl_SubgroupGeMask)) wide = subgroupAdd(wide) + gl_SubgroupID * gl_NumSubgroups;
}
