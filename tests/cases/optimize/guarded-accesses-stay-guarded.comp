#version 450
// an indexed load that a condition protects is not done early for an OpSelect
// flags: -O
// lacks: OpSelect |OpLogicalAnd
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int index, count, first, second, list[]; };
void main() {
    int i = index;
    first = i < count ? list[i] : 0;
    if (i < count && list[i] > 0) second = 1;
}
