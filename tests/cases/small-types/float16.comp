#version 450
// expect: v[32] = 2048 16896 1140867584 11 13107 3
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    float16_t one = float16_t(v[1]);
    f16vec2 pair = f16vec2(v[3], v[4]);
    v[32] = int(2048.0hf + one * 0.5hf);
    v[33] = int(float16BitsToUint16(pair.x));
    v[34] = int(packFloat2x16(pair));
    v[35] = int(dot(pair, f16vec2(1.0hf, 2.0hf)));
    v[36] = int(float16BitsToUint16(0.225hf * one));
    v[37] = int((f16mat2(one) * pair).x);
}
