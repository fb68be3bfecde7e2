#version 450
// references are stored, followed around a loop, chosen by ?:, and converted to and from integers
// flags: --target-env=vulkan1.2
// expect: v[32] = 3 24 14 1 32
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16, std430) buffer Node { Node next; int value; };
layout(push_constant) uniform Addresses { layout(offset = 16) Node head; };
void main() {
    head.next = head + 3;
    head.next.next = head[2];
    head[2].next = Node(0ul);
    int count = 0, sum = 0;
    for (Node node = head; uint64_t(node) != 0ul; node = node.next) {
        count++;
        sum += node.value;
    }
    v[32] = count; v[33] = sum - 2;
    Node chosen = v[1] > 0 ? head.next : head;
    v[34] = chosen.value;
    v[35] = int(Node(uvec2(chosen)).value == 14);
    v[36] = int(uint64_t(chosen.next) - uint64_t(head));
}
