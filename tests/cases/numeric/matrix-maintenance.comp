#version 460
// a conversion changes the use and transposes as well
// flags: --target-env=vulkan1.3
// has: OpDecorate %\w+ CooperativeMatrixTransposeEXT
// has: OpCooperativeMatrixGetCoordinateEXT
// lacks: SPV_NV_
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
uint add(const in uint x, const in uint y) { return x + y; }
void main()
{
    coopmat<uint, gl_ScopeSubgroup, 8, 16, gl_MatrixUseAccumulator> c;
    coopmat<int8_t, gl_ScopeSubgroup, 16, 8, gl_MatrixUseB> b;
    coopMatLoad(c, v, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    coopMatReduceEXT(c, c, gl_CooperativeMatrixReduceRowEXT, add);
    coopMatTransposeEXT(b, c);
    coopMatStore(coopmat<int, gl_ScopeSubgroup, 16, 8, gl_MatrixUseAccumulator>(b), v, 0, 8, 0);
    v[200] = int(coopMatGetCoordinateEXT(c, 1).y);
}
