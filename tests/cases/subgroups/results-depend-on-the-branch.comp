#version 450
// the same call has another result where fewer invocations are active, so none is reused or hoisted
// flags: --target-env=vulkan1.1
// expect: v[64] = 2803 2803 2803 2825 2825 2825 2825 2825
// expect: v[72] = 0 7 13 18 22 25 27 28
// expect: v[80] = 1 1 0 0 0 0 0 0
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    int lane = int(gl_SubgroupInvocationID), x = v[lane];
    int all = subgroupAdd(x);
    v[64 + lane] = all * 100 + (x < 3 ? subgroupAdd(x) : subgroupAdd(x));
    int turns = 0;
    for (int i = 0; i < x; i++) turns += subgroupAdd(1);
    v[72 + lane] = turns;
    v[80 + lane] = int(x < 2 && subgroupAdd(x) == 1);
}
