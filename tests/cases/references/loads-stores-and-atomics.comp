#version 450
// expect: v[32] = 5 77 10 7 3 12
// variant: --target-env=vulkan1.0
// has: SPV_(KHR|EXT)_physical_storage_buffer
// variant: --target-env=vulkan1.2
// lacks: OpExtension
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(buffer_reference, std430) buffer Words { int at[]; };
struct Item { ivec2 pair; bool flag; int list[3]; };
layout(buffer_reference, std140) buffer Items { Item item; };
layout(push_constant) uniform Addresses { Words io, unused, words; Items items; };
void add(Words to, int index, int amount) { to.at[index] += amount; }
void main() {
    v[32] = words.at[v[5]];
    io.at[33] = 77;
    add(words, 4, 6);
    v[34] = words.at[4];
    atomicAdd(words.at[6], 1);
    v[35] = words.at[6];
    Item copy = items.item;
    v[36] = copy.pair.y + 2 * int(copy.flag);
    v[37] = copy.list[v[2]];
}
