#version 460
// flags: --target-env=vulkan1.3
#extension GL_EXT_cooperative_vector : require
#extension GL_EXT_long_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(constant_id = 0) const int spec_layout = gl_CooperativeVectorMatrixLayoutInferencingOptimalEXT;
layout(binding = 0) readonly buffer Weights { uvec2 weights[]; };
layout(binding = 1) buffer Gradients { float gradients[]; };
layout(binding = 2) buffer Io { uvec2 packed_input; ivec4 bias; ivec4 result; f16vec2 a; vec4 sum; };
void main()
{
    coopvecmatEXT<gl_ComponentTypeSignedInt8EXT, 4, 8, gl_MatrixUseA> matrix;
    coopVecMatrixLoadEXT(matrix, weights, 16, 5, spec_layout, true);
    coopVecMatMulAddEXT(result, matrix, packed_input, gl_ComponentTypeSignedInt8PackedEXT, bias);
    coopVecMatMulEXT(sum, matrix, vector<int, 8>(bias.x), gl_ComponentTypeSignedInt8EXT);

    coopvecmatEXT<gl_ComponentTypeFloat32EXT, 2, 6, gl_MatrixUseAccumulator> product;
    coopVecOuterProductEXT(product, a, vector<float16_t, 6>(a.x));
    coopVecMatrixAccumulateEXT(product, gradients, 32, 7,
                               gl_CooperativeVectorMatrixLayoutTrainingOptimalEXT);
#ifdef STATEMENT
    STATEMENT;
#endif
}
