#version 450
// as glslc does, this accepts an update of `writeonly` memory, which then must not be NonReadable
// expect: v[32] = 33 35
// lacks: OpMemberDecorate .* NonReadable
// has: OpDecorate %image NonReadable
layout(binding = 0) writeonly buffer Io { int v[64]; } io;
layout(binding = 4, r32i) writeonly uniform iimage2D image[2];
int add_two(int value) { return value + 2; }
void main() {
    io.v[32] += 1;
    io.v[33] = add_two(io.v[33]);
    imageStore(image[0], ivec2(0), ivec4(1));
}
