#version 450
// flags: --target-env=vulkan1.1
// expect: v[32] = 28 -3 0 -1 40320 7 1 14
// expect: v[64] = 0 1 3 6 10 15 21 28
// expect: v[72] = 0 0 1 3 6 10 15 21
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    int lane = int(gl_SubgroupInvocationID), x = v[lane];
    v[32] = subgroupAdd(x);
    v[33] = subgroupMin(x - 3);
    v[34] = int(subgroupMin(uint(x - 3)));
    v[35] = int(subgroupMax(uint(x - 3)));
    v[36] = int(subgroupMul(float(x + 1)));
    v[37] = subgroupOr(x);
    v[38] = int(subgroupXor(x < 3));
    v[39] = subgroupMax(ivec2(x, 2 * x)).y;
    v[64 + lane] = subgroupInclusiveAdd(x);
    v[72 + lane] = int(subgroupExclusiveAdd(float(x)));
}
