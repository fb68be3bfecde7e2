#version 450
// a misaligned explicit offset in a block with default packing makes members overlap
// error: multiple of its alignment
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; } io;
layout(set = 0, binding = 2) buffer Data { // <- error
    int a;
    layout(offset = 4) ivec3 b; // <- error
    layout(offset = 16) int c; // <- error
};
void main() { io.v[32] = b.x + c; }
