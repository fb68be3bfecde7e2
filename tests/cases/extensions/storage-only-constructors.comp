#version 450
// with only the storage extensions, a constructor converts through a 32-bit type of the same class
// expect: v[0] = 3 -2 5 7 1
// lacks: OpCapability (Float16|Int16|Int8)\n
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 2, std430) buffer Small {
    float16_t half_value;
    int16_t short_value;
    f16vec2 half_pair;
    u8vec2 byte_pair;
    uint8_t byte_value;
    i16vec2 constant_pair;
};
void main()
{
    half_value = float16_t(v[3]);
    short_value = int16_t(float(v[5]) / -2.0);
    half_pair = f16vec2(v[5]);
    byte_pair = u8vec2(vec3(v[6], v[7], v[8]));
    byte_value = uint8_t(v[9] != 0);
    constant_pair = i16vec2(1.5);
    v[0] = int(float(half_value));
    v[1] = int(short_value);
    v[2] = int(vec2(half_pair).y);
    v[3] = int(uvec2(byte_pair).y);
    v[4] = int(uint(byte_value));
}
