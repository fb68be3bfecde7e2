#version 460
// each mixture of signs, packed and not, and saturation
// flags: --target-env=vulkan1.3
// expect: v[32] = 1273 -7 -7 1273 8 2147483647 -1 -385 -2147483648
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main()
{
    int high = 0xfefe + v[1], low = 0x0202 + v[1];
    v[32] = int(dotPacked4x8EXT(uint(high), uint(low)));
    v[33] = dotPacked4x8EXT(high, low);
    v[34] = dotPacked4x8EXT(uint(low), high);
    v[35] = dotPacked4x8EXT(uint(high), low);
    v[36] = dotEXT(ivec2(-v[1], v[2]), ivec2(-v[2], v[3]));
    v[37] = dotPacked4x8AccSatEXT(low, low, 0x7ffffffe);
    v[38] = int(dotAccSatEXT(u16vec2(v[9]), u16vec2(v[9]), 0xfffffff0u));
    v[39] = dotEXT(u8vec4(v[200], v[3], 0, 0), i8vec4(-v[2], v[5], 0, 0));
    v[40] = dotAccSatEXT(uvec3(v[4]), ivec3(-v[4]), -0x7ffffff0);
}
