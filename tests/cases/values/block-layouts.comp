#version 450
// offset and align, std140 against std430, a runtime array's length, and push constants
// expect: v[32] = 0 4 7 12 16 24 32
// expect: v[39] = 0 2 5 8 11 16 60
// expect: v[46] = 8 13 20
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct Small { int a; };
layout(set = 0, binding = 1, std140) uniform U {
    int first; ivec3 three; int fills; int list[2]; Small small;
    layout(offset = 96) int placed;
    layout(align = 64) int aligned;
} u;
layout(set = 0, binding = 2, std430) buffer B {
    int first; ivec2 two; int list[2]; ivec3 three; Small small; ivec3 rest[];
} b;
layout(push_constant) uniform P { layout(offset = 32) int first; ivec2 pairs[4]; ivec4 last; } p;
void main() {
    v[32] = u.first; v[33] = u.three.x; v[34] = u.fills; v[35] = u.list[v[1]];
    v[36] = u.small.a; v[37] = u.placed; v[38] = u.aligned;
    v[39] = b.first; v[40] = b.two.x; v[41] = b.list[v[1]]; v[42] = b.three.x;
    v[43] = b.small.a; v[44] = b.rest[v[1]].x; v[45] = b.rest.length() - 1;
    v[46] = p.first; v[47] = p.pairs[v[1]].y; v[48] = p.last.x;
}
