#version 450
// One struct under three layouts and in a local becomes four types.
// count: 4 %Item\w* = OpTypeStruct
// has: RowMajor
// has: ArrayStride 4$
// has: MatrixStride 16
// has: Restrict
// has: NonWritable
// has: NonReadable
layout(local_size_x = 1) in;
struct Item { mat2x3 m[2]; bool flag; float grid[2][3]; };
layout(binding = 0, std140) uniform U { Item item; } u;
layout(binding = 1, std430, row_major) readonly buffer R { Item items[]; } sources[2];
layout(binding = 2, std430) restrict writeonly buffer W { int count; Item items[]; } target;
layout(push_constant) uniform P { int index; bool first; } p;
Item flipped(Item item) { item.flag = !item.flag; return item; }
void main() {
    target.items[p.index] = flipped(p.first ? u.item : sources[1].items[p.index]);
    target.count = sources[0].items.length() + int(u.item == sources[0].items[0]);
}
