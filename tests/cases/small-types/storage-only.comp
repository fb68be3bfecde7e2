#version 450
// 8- and 16-bit members are read, written and copied without the arithmetic capabilities
// flags: --target-env=vulkan1.2
// lacks: OpCapability (Int8|Int16|Float16)$
// expect: v[32] = 1 2 -2 65022 67305985 15360 196610
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io {
    int v[35]; int8_t low, high; layout(offset = 144) u8vec4 bytes; float16_t half_one;
    layout(offset = 152) i16vec2 shorts;
};
layout(set = 0, binding = 2, std430) buffer B { uint8_t octets[8]; uint16_t words[8]; } b;
void main() {
    v[32] = int(b.octets[v[4]]);
    v[33] = int(b.words[0]);
    low = int8_t(-v[2]);
    high = int8_t(-v[3]);
    v[34] = int(low);
    bytes = u8vec4(uvec4(v[1], v[2], v[3], v[4]));
    half_one = float16_t(float(v[1]));
    shorts = i16vec2(ivec2(v[2], v[3]));
}
