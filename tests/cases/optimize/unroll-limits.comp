#version 450
// an array stays in memory if an index does not fold, and a long loop stays a loop
// flags: -O
// expect: v[32] = 12 4000
// count: 2 OpLoopMerge
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int a[4] = int[](0, 0, 0, 0), count = v[3], total = 0;
    [[unroll]] for (int i = 0; i < count; i++) a[i] = 10 + i;
    v[32] = a[2];
    [[unroll]] for (int i = 0; i < 2000; i++) total += v[v[2]];
    v[33] = total;
}
