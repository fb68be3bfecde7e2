#version 450
// Vulkan counts and finds bits only in 32-bit words.
// expect: v[32] = 3 33 40 -1 -1 39 2
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; } io;
void main() {
    uint64_t high = uint64_t(io.v[1]) << 40 | uint64_t(io.v[1]) << 33;
    uint64_t none = uint64_t(io.v[0]);
    io.v[32] = int(bitCount(high | 4ul));
    io.v[33] = int(findLSB(high));
    io.v[34] = int(findMSB(high));
    io.v[35] = int(findLSB(none));
    io.v[36] = int(findMSB(int64_t(none) - 1l));
    io.v[37] = int(findMSB(-(int64_t(io.v[1]) << 40)));
    io.v[38] = int(findLSB(high | 4ul));
}
