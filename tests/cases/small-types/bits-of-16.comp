#version 460
// Vulkan has the bit instructions for 32-bit words alone
// flags: --target-env=vulkan1.2
// expect: v[32] = 16 1 -1 14 15 -1 2 64
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int16_t minus_one = int16_t(-v[1]);
    uint16_t top = uint16_t(v[1] << 15);
    v[32] = bitCount(minus_one);
    v[33] = bitCount(top);
    v[34] = findMSB(minus_one);
    v[35] = findMSB(int16_t(top));
    v[36] = findMSB(top);
    v[37] = findLSB(uint16_t(v[0]));
    v[38] = findLSB(i16vec2(v[1], v[4])).y;
    v[39] = int(bitCount(int64_t(-v[1])));
}
