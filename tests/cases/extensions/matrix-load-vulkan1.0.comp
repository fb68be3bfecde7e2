// has: OpCooperativeMatrixLoadNV
// has: StorageBuffer
#version 460
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { float numbers[]; };

void main()
{
    fcoopmatNV<32, gl_ScopeSubgroup, 8, 8> m;
    coopMatLoadNV(m, numbers, 0, 8, false);
    coopMatStoreNV(m, numbers, 64, 8, false);
}
