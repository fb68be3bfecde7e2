#version 450
// a load through one reference is not reused after a store through another
// flags: --target-env=vulkan1.2
// expect: v[32] = 3 30 31
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(buffer_reference, std430) buffer Writable { int at[]; };
layout(buffer_reference, std430) readonly buffer Readable { int at[]; };
layout(push_constant) uniform Addresses { layout(offset = 16) Writable writable; };
void main() {
    Readable readable = Readable(writable);
    int before = readable.at[3];
    writable.at[3] = 30;
    int between = readable.at[3];
    writable.at[3]++;
    v[32] = before; v[33] = between; v[34] = readable.at[3];
}
