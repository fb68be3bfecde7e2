#version 460
// conversions of numbers that fit exactly, since a device may round either way
// flags: --target-env=vulkan1.3
// expect: v[32] = 16448 17280 17282 3 256 260
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main()
{
    v[32] = int(bfloat16BitsToUintEXT(bfloat16_t(3.0 * v[1])));
    v[35] = int(bfloat16_t(3.0 * v[1]));
    v[33] = int(bfloat16BitsToUintEXT(bfloat16_t(256.0 * v[1])));
    v[36] = int(bfloat16_t(256.0 * v[1]));
    v[34] = int(bfloat16BitsToUintEXT(bfloat16_t(260.0 * v[1])));
    v[37] = int(bfloat16_t(260.0 * v[1]));
}
