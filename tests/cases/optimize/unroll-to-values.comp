#version 450
// the arrays of unrolled loops become values, also around a loop that stays
// variant: -O
// expect: v[32] = 45 255
// count: 1 OpLoopMerge
// lacks: OpVariable .* Function
// variant: -Os
// expect: v[32] = 45 255
// count: 5 OpLoopMerge
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int sums[8][8];
    [[unroll]] for (int i = 0; i < 64; i++) sums[i / 8][i % 8] = i;
    for (int k = 0; k < v[3]; k++)
        [[unroll]] for (int i = 0; i < 8; i++)
            [[unroll]] for (int j = 0; j <= i; j++)
                sums[i][j] += v[i + j] * k;
    int last = 0;
    [[unroll]] for (uint j = 8; j > 6; j--) last += sums[7][j - 1];
    v[32] = sums[4][1] - 3;
    v[33] = last + 49;
}
