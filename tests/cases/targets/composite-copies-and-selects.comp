#version 450
// expect: v[32] = 8 4
// variant: --target-env=vulkan1.1
// lacks: OpCopyLogical|OpSelect %Item
// variant: --target-env=vulkan1.2
// has: OpCopyLogical
// lacks: Op(Select|Phi) %Item
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct Item { int a; int b[2]; };
layout(set = 0, binding = 1, std140) uniform U { Item item; } u;
layout(set = 0, binding = 2, std430) buffer B { Item items[2]; } b;
void main() {
    Item first = u.item, second = b.items[1];
    b.items[0] = v[1] > 0 ? first : second;
    v[32] = b.items[0].b[1]; v[33] = second.b[0];
}
