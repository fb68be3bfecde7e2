#version 460
// a constant matrix of a specialization constant
// flags: --target-env=vulkan1.3
// has: OpSpecConstantComposite
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spec_constant_composites : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
layout(constant_id = 0) const int FILL = 3;
const coopmat<int, gl_ScopeSubgroup, 8, 8, 2> filled = coopmat<int, gl_ScopeSubgroup, 8, 8, 2>(FILL);
void main() { coopMatStore(filled, v, 0, 8, gl_CooperativeMatrixLayoutRowMajor); }
