#version 450
// a store is neither dropped nor forwarded past an access that may be of the same word
// flags: -O
// expect: v[32] = 9 5 9 8
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int at = v[32], other = v[35];
    v[32] = 5;
    v[33] = v[at];
    v[32] = 6;
    v[at] = 9;
    v[34] = v[32];
    v[35] = 7;
    atomicAdd(v[other], 1);
}
