#version 460
// a matrix from the arrays of invocations, and back
// flags: --target-env=vulkan1.3
// has: OpBitCastArrayQCOM
// has: OpExtractSubArrayQCOM
// has: OpCompositeConstructCoopMatQCOM
// has: OpCompositeExtractCoopMatQCOM
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_QCOM_cooperative_matrix_conversion : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main()
{
    int some[8];
    float16_t halves[16];
    uint words[8];
    coopmat<float16_t, gl_ScopeSubgroup, 64, 16, gl_MatrixUseA> a;
    extractSubArrayQCOM(v, 8, some);
    bitcastQCOM(some, halves);
    vectorToCoopmatQCOM(halves, a);
    coopmatToVectorQCOM(a, words);
    v[0] = int(words[1]);
}
