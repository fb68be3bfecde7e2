#version 450
// flags: --target-env=vulkan1.3
// has: OpTypeCooperativeMatrixNV %int
// has: OpCooperativeMatrixStoreNV
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_integer_cooperative_matrix : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Io { int v[64]; };
void main() {
    icoopmatNV<32, gl_ScopeSubgroup, 8, 8> matrix;
    coopMatLoadNV(matrix, v, 0, 8, false);
    coopMatStoreNV(matrix + matrix, v, 0, 8, true);
}
