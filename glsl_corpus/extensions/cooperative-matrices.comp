#version 450
// flags: --target-env=vulkan1.2
// has: OpCooperativeMatrixMulAddNV
#pragma use_vulkan_memory_model
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer B { float16_t inputs[512]; float outputs[256]; };
void main() {
    fcoopmatNV<16, gl_ScopeSubgroup, 16, 16> a, b;
    fcoopmatNV<32, gl_ScopeSubgroup, 16, 16> sum = fcoopmatNV<32, gl_ScopeSubgroup, 16, 16>(0.0);
    coopMatLoadNV(a, inputs, 0, 16, false);
    coopMatLoadNV(b, inputs, 256, 16, true);
    sum = coopMatMulAddNV(a, b, sum) * 2.0;
    for (int i = 0; i < sum.length(); i++) sum[i] = max(sum[i], 0.0);
    coopMatStoreNV(sum, outputs, 0, 16, false);
}
