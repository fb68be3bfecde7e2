#version 450
// a value is reused within its scope only, and swizzles look through each other
// flags: --passes=promote,fold
// expect: v[32] = 6 6 5 5 2
// count: 1 OpIMul
// count: 2 OpIAdd
// lacks: OpVectorShuffle|OpCompositeExtract
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int a = v[2], b = v[3];
    v[32] = a * b;
    if (a < b) { v[33] = a * b; v[34] = a + b; }
    v[35] = a + b;
    ivec2 swapped = ivec2(a, b).yx;
    v[36] = swapped.yx.x;
}
