#version 460
// the order of the operands, and their signs
// flags: --target-env=vulkan1.3
// has: MatrixMulAddNV .* %uint_64 %int_3 %\w+ %uint_16 %int_5 %uint_8 %uint_4 %int_0 %false %uint_32 MatrixBSigned
// has: OuterProductAccumulateNV %\w+ %uint_128 %\w+ %\w+ %int_3 %int_0 %uint_7
#extension GL_NV_cooperative_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main()
{
    coopvecNV<int, 8> result;
    coopVecMatMulAddNV(result, coopvecNV<int8_t, 4>(v[1]), 3, v, 64, 3, v, 16, 5, 8, 4, 0, false, 32);
    coopvecNV<float16_t, 8> halves = coopvecNV<float16_t, 8>(result);
    coopVecOuterProductAccumulateNV(halves, halves, v, 128, 7, 3, 0);
    coopVecReduceSumAccumulateNV(halves, v, 256);
}
