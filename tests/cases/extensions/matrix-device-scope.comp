// flags: --target-env=vulkan1.3
// error: out of range
#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
coopmat<float, gl_ScopeDevice, 8, 8, gl_MatrixUseA> m;
void main() {}
