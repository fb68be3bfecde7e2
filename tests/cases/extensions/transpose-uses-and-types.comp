#version 460
// flags: --target-env=vulkan1.3
// variant: -DTRANSPOSE=coopMatTransposeEXT -DUSE=gl_MatrixUseA
// has: CooperativeMatrixTransposeEXT
// variant: -DTRANSPOSE=coopMatTransposeNV -DUSE=gl_MatrixUseB
// has: OpCooperativeMatrixTransposeNV
// variant: -DTRANSPOSE=coopMatTransposeNV -DUSE=gl_MatrixUseA
// error: a result with gl_MatrixUseB
// variant: -DTRANSPOSE=coopMatTransposeEXT -DUSE=gl_MatrixUseAccumulator
// error: gl_MatrixUseA or gl_MatrixUseB
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
layout(binding = 0) buffer Data { float values[]; };
void main()
{
    coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseAccumulator> source;
    coopmat<float16_t, gl_ScopeSubgroup, 8, 16, USE> result;
    coopMatLoad(source, values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    TRANSPOSE(result, source);
    coopMatStore(result, values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
