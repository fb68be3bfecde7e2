#version 460
// ARM's blocked layouts require a constant stride, and dimensions of whole blocks
// flags: --target-env=vulkan1.3
// variant: -DROWS=4 -DCOLUMNS=8 -DSTRIDE=2
// has: OpCapability CooperativeMatrixLayoutsARM
// variant: -DROWS=4 -DCOLUMNS=8 -DSTRIDE=4
// error: column count 8 must be a multiple of 16
// variant: -DROWS=6 -DCOLUMNS=8 -DSTRIDE=1
// error: row count 6 must be a multiple of 4
// variant: -DROWS=4 -DCOLUMNS=24 -DSTRIDE=3
// error: must be a constant of value 1, 2 or 4
// variant: -DROWS=4 -DCOLUMNS=8 -DSTRIDE=stride
// error: must be a constant of value 1, 2 or 4
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define LAYOUT gl_CooperativeMatrixLayoutRowBlockedInterleavedARM
layout(binding = 0) buffer Data { uint stride; float values[]; };
void main()
{
    coopmat<float, gl_ScopeSubgroup, ROWS, COLUMNS, gl_MatrixUseA> matrix;
    coopMatLoad(matrix, values, 0, STRIDE, LAYOUT); // <- error
    coopMatStore(matrix, values, 0, 16, 0);
}
