#version 450
// a cheap choice becomes a selection, and one with a division or a buffer access stays a branch
// flags: --passes=promote,simplify-flow
// expect: v[32] = 3 0 7
// count: 1 OpSelect\s
// count: 2 OpBranchConditional
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int a = v[2], zero = v[0], x, y = 0, z = 7;
    if (a > 1) x = a + 1; else x = zero;
    if (zero != 0) y = a / zero;
    if (zero != 0) z = v[a];
    v[32] = x; v[33] = y; v[34] = z;
}
