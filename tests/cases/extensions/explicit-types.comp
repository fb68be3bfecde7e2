#version 450
// has: OpCapability Int8
// has: OpCapability Int16
// has: OpCapability Float64
// expect: v[0] = -127 -32767 3 5
#extension GL_EXT_shader_explicit_arithmetic_types_float32 : require
#extension GL_EXT_shader_explicit_arithmetic_types_float64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; };
void main() {
    v[0] = int(int8_t(v[8]) + int8_t(121));
    v[1] = int(int16_t(v[8]) + int16_t(32761));
    v[2] = int(float32_t(v[6]) * 0.5);
    v[3] = int(float64_t(v[5]) + 1e12lf - 1e12lf);
}
