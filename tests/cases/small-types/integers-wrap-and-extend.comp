#version 450
// the same whether folded or run
// expect: v[32] = -126 4 -3 253 65533 -32768 -2 126 1 -3 0 -56
// variant: "-DN(x)=x"
// variant: "-DN(x)=v[x]"
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int8_t three = int8_t(N(3)), top = int8_t(127);
    uint8_t ten = uint8_t(N(10));
    int16_t one = int16_t(N(1));
    int8_t minus = -three;
    v[32] = int(top + three);
    v[33] = int(ten + uint8_t(250));
    v[34] = int(minus);
    v[35] = int(uint8_t(minus));
    v[36] = int(uint16_t(minus));
    v[37] = int(one << 15);
    v[38] = int(minus >> 1);
    v[39] = int(uint8_t(minus) >> 1);
    v[40] = int(minus < three);
    v[41] = int(float(minus));
    v[42] = int(bool(int8_t(int(one) * 256)));
    v[43] = int(int8_t(ten * uint8_t(20)));
}
