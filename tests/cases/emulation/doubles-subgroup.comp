#version 450
// subgroup functions that move or compare emulated doubles; both zeros are equal, and a NaN is not
// flags: --gl --device-lacks=shaderFloat64 --target-env=vulkan1.1
// lacks: Float64
// expect: v[32] = 7 1 0 0
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 4) in;
layout(binding = 0, std430) buffer Io { int v[64]; };
void main()
{
    uint index = gl_SubgroupInvocationID;
    dvec2 pair = subgroupShuffle(dvec2(index, v[4]), 3u);
    double zero = double(v[0]);
    ivec4 results = ivec4(pair.x + pair.y, subgroupAllEqual(index == 1u ? -zero : zero),
                          subgroupAllEqual(dvec2(zero, index)), subgroupAllEqual(zero / zero));
    v[32 + index] = results[index];
}
