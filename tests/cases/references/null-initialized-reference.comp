#version 460
// `= {}` gives a reference the address 0, though SPIR-V has no null constant for one
// flags: --target-env=vulkan1.2
// variant: -DSTORAGE=
// expect: v[32] = 1 1 1
// variant: -DSTORAGE=shared
// error: no null constant for a reference
#extension GL_EXT_null_initializer : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(buffer_reference) buffer Node { int value; };
STORAGE Node nodes[2] = {};
Node head = {};
Node tail = Node(0ul);
void main() {
    v[32] = int(uint64_t(nodes[v[1]]) == 0ul);
    v[33] = int(uint64_t(head) == 0ul);
    v[34] = int(uint64_t(tail) == 0ul);
}
