#version 450
// flags: --target-env=vulkan1.1
// needs: subgroups of 8
// expect: v[32] = 1 0 1 0 170 4 1 7 1 30 0 8
// expect: v[64] = 0 0 1 1 2 2 3 3
// expect: v[72] = 0 1 3 7 15 31 63 127
// expect: v[80] = 0 0 0 1 0 0 0 0
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    int lane = int(gl_SubgroupInvocationID), x = v[lane];
    uvec4 odd = subgroupBallot(x % 2 == 1);
    v[32] = int(subgroupAny(x == 5)); v[33] = int(subgroupAll(x < 7));
    v[34] = int(subgroupAllEqual(x / 8)); v[35] = int(subgroupAllEqual(vec2(1, x)));
    v[36] = int(odd.x); v[37] = int(subgroupBallotBitCount(odd));
    v[38] = int(subgroupBallotFindLSB(odd)); v[39] = int(subgroupBallotFindMSB(odd));
    v[40] = int(subgroupBallotBitExtract(odd, 3u));
    v[41] = subgroupBroadcast(x * 10, 3u); v[42] = subgroupBroadcastFirst(x);
    v[43] = int(gl_SubgroupSize);
    v[64 + lane] = int(subgroupBallotExclusiveBitCount(odd));
    v[72 + lane] = int(gl_SubgroupLtMask.x);
    v[80 + lane] = 0;
    if (x > 2) v[80 + lane] = int(subgroupElect());
}
