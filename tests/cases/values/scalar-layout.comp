#version 450
// expect: v[32] = 1 4 7 12 13
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct Item { ivec3 a; int b[2]; };
layout(set = 0, binding = 2, scalar) buffer B { int first; ivec3 three; Item items[2]; } b;
void main() {
    Item copy = b.items[v[1]];
    v[32] = b.three.x; v[33] = b.items[0].a.x; v[34] = b.items[0].b[0];
    v[35] = copy.b[0]; v[36] = copy.b[v[1]];
}
