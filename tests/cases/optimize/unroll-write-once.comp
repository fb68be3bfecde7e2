#version 450
// a local with one write, in a loop within an unrolled one, keeps the value of the last round
// flags: -O
// expect: v[32] = 1 2 3
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int last, at = 32;
    [[unroll]] for (int i = 0; i < 2; i++) {
        int k = 0;
        do {
            if (i + k > 0) v[at++] = last;
            last = v[2 * i + k + 1];
        } while (++k < v[2]);
    }
}
