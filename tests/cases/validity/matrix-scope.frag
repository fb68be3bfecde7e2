#version 450
// a cooperative matrix has the subgroup scope, or the workgroup scope where there is a workgroup
// flags: --target-env=vulkan1.3
// variant: -DSCOPE=gl_ScopeDevice
// error: scope 1 must be gl_ScopeSubgroup or gl_ScopeWorkgroup
// variant: -DSCOPE=gl_ScopeWorkgroup
// error: requires a workgroup size, which this fragment shader does not have
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Io { float v[256]; };
void main() { coopMatStoreNV(fcoopmatNV<32, SCOPE, 16, 16>(1.0), v, 0, 16, true); } // <- error
