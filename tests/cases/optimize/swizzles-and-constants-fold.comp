#version 450
// flags: -O
// expect: v[32] = 3 42
// lacks: OpVectorShuffle|OpComposite|OpIMul|OpIAdd|OpBranch
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    ivec4 q = ivec4(v[1], v[2], v[3], v[4]);
    v[32] = q.wzyx.yx.x;
    int six = 6, seven = six + 1;
    if (seven > six) v[33] = six * seven;
}
