#version 460
// a matrix of a type that is given in SPIR-V
// flags: --target-env=vulkan1.3
// needs: matrices 16x16x16 f16 f16 f32 f32
// has: OpTypeFloat 16
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_spirv_intrinsics : require
layout(local_size_x = 32) in;
layout(set = 0, binding = 0, std430) buffer Io { uint v[256]; };
void main()
{
    coopmat<spirv_type(capabilities = [9], id = 22, 16), gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> m;
    coopMatLoad(m, v, 0, 8, 0);
    coopMatStore(m, v, 128, 8, 0);
}
