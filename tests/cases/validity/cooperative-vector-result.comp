#version 460
// the product has 32-bit integers, or 16- or 32-bit floats
// flags: --target-env=vulkan1.3
// error: a result with components of type 'int', 'uint', 'float' or 'float16_t'
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Io { int8_t v[256]; };
void main()
{
    coopvecNV<int8_t, 8> r;
    coopVecMatMulNV(r, coopvecNV<int8_t, 4>(v[1]), 3, v, 64, 3, 8, 4, 0, false, 32); // <- error
    v[0] = r[0];
}
