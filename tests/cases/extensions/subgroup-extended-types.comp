#version 450
// flags: --target-env=vulkan1.2
// has: OpGroupNonUniformIAdd %char
// has: OpGroupNonUniformIAdd %short
// has: OpGroupNonUniformFAdd %half
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 0) buffer Io { int v[64]; };
void main() {
    v[0] = int(subgroupAdd(int8_t(v[0])));
    v[1] = int(subgroupAdd(int16_t(v[1])));
    v[2] = int(subgroupAdd(float16_t(v[2])));
}
