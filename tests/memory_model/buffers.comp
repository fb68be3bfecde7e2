#version 450
// Qualifiers on blocks and on members, reached through arrays, structs, swizzles and arguments.
layout(local_size_x = 8) in;
struct Item { ivec4 parts; int list[2]; };
layout(binding = 0) buffer Plain { int index; Item item; } plain;
layout(binding = 1) coherent buffer Whole { int word; Item items[]; } whole[2];
layout(binding = 2) buffer Mixed { int ordinary; coherent Item item; volatile int flag; } mixed;
layout(binding = 3) uniform Constants { int scale; };
void scaled(inout int x) { x *= scale; }
void main() {
    whole[1].word = mixed.ordinary;
    mixed.item.list[plain.index] = whole[0].items[3].parts.y;
    plain.item = mixed.item;
    whole[0].items[1].parts.zx = ivec2(mixed.flag);
    scaled(mixed.item.list[1]);
    mixed.flag++;
}
