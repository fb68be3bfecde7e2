#version 450
// break and continue in unrolled loops
// flags: -O
// expect: v[32] = 3 4 6
// lacks: OpLoopMerge
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int first = 0, odd = 0, nested = 0;
    [[unroll]] for (int i = 0; i < 6; i++) { if (v[i] > 2) break; first += v[i]; }
    [[unroll]] for (int i = 0; i < 5; i++) { if (v[i] % 2 == 0) continue; odd += v[i]; }
    [[unroll]] for (int i = 0; i < 4; i++) {
        [[unroll]] for (int j = 0; j < 4; j++) { if (j == i) break; nested += v[1]; }
    }
    v[32] = first;
    v[33] = odd;
    v[34] = nested;
}
