#version 450
// flags: --target-env=vulkan1.1
// expect: v[64] = 7 6 5 4 3 2 1 0
// expect: v[72] = 2 3 0 1 6 7 4 5
// expect: v[80] = 2 3 4 5 6 7
// expect: v[88] = 1 1 1 1 5 5 5 5
// expect: v[96] = 123 32 301 210 567 476 745 654
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    int lane = int(gl_SubgroupInvocationID), x = v[lane];
    v[64 + lane] = subgroupShuffle(x, 7 - lane);
    v[72 + lane] = subgroupShuffleXor(x, 2u);
    v[80 + lane] = subgroupShuffleDown(x, 2u);
    v[88 + lane] = subgroupQuadBroadcast(x, 1u);
    v[96 + lane] = subgroupQuadSwapHorizontal(x) * 100 + subgroupQuadSwapVertical(x) * 10 +
                   subgroupQuadSwapDiagonal(x);
}
