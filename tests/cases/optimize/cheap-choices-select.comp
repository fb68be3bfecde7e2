#version 450
// flags: -O
// expect: v[32] = 3 1
// has: OpSelect
// has: OpLogicalAnd
// lacks: OpBranchConditional
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int a = v[2], b = v[3];
    v[32] = a > b ? a : b;
    v[33] = int(a > 0 && b > 0);
}
