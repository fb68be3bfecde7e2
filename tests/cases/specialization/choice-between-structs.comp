#version 450
// flags: --target-env=vulkan1.2
// spec: 0 = 1
// expect: v[32] = 1 2
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(constant_id = 0) const bool FIRST = false;
struct Item { mat3 m; int id; };
void main() {
    Item item = FIRST ? Item(mat3(2), 1) : Item(mat3(4), 3);
    v[32] = item.id; v[33] = int(item.m[v[1]][1]);
}
