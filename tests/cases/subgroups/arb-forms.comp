#version 450
// expect: v[32] = 170 50 0 1 0 8
// expect: v[64] = 1 3 7 15 31 63 127 255
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main() {
    int lane = int(gl_SubGroupInvocationARB), x = v[lane];
    v[32] = int(ballotARB(x % 2 == 1));
    v[33] = readInvocationARB(ivec2(x, x * 10), 5u).y;
    v[34] = int(readFirstInvocationARB(float(x)));
    v[35] = int(anyInvocationARB(x == 7));
    v[36] = int(allInvocationsEqualARB(x == 7));
    v[37] = int(gl_SubGroupSizeARB);
    v[64 + lane] = int(gl_SubGroupLeMaskARB);
}
