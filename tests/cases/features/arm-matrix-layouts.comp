#version 460
// ARM's matrix layouts need their feature
// flags: --target-env=vulkan1.3 --device-lacks=cooperativeMatrixArmLayouts
// error: cooperativeMatrixArmLayouts
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { float values[]; };
void main() {
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> matrix;
    coopMatLoad(matrix, values, 0, 1, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM);
    coopMatStore(matrix, values, 0, 16, 0);
}
