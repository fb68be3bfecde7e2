#version 450
// a load gets the stored value, an overwritten store goes, and a store that may alias ends both
// flags: --passes=fold,forward
// expect: v[32] = 2 2 9
// count: 3 OpLoad
// count: 5 OpStore
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    v[32] = 77;
    v[32] = v[2];
    v[33] = v[32];
    v[40] = 8;
    v[v[10] + 30] = 9;
    v[34] = v[40];
}
