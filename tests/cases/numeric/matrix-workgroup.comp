#version 460
// a matrix of a workgroup whose size is specialized
// flags: --target-env=vulkan1.3
// needs: cooperativeMatrixWorkgroupScope
// has: OpTypeCooperativeMatrixKHR
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
layout(local_size_x = 32, local_size_x_id = 0) in;
layout(set = 0, binding = 0, std430) buffer Io { float v[1024]; };
void main()
{
    coopMatStore(coopmat<float, gl_ScopeWorkgroup, 32, 32, gl_MatrixUseAccumulator>(1), v, 0, 32, gl_CooperativeMatrixLayoutRowMajor);
}
