#version 460
// flags: --target-env=vulkan1.3
// has: OpCooperativeMatrixLoadTensorNV .*DecodeVectorFunc
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_matrix_decode_vector : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Io { float16_t elements[]; };
layout(buffer_reference) buffer Encoded { float value; };
float16_t decode_scalar(const in Encoded block, const in uint block_index[2], const in uint index[2]) {
    return float16_t(block.value);
}
f16vec2 decode_pair(const in Encoded block, const in uint block_index[2], const in uint index[2]) {
    return f16vec2(block.value);
}
void main() {
    coopmat<float16_t, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator> matrix;
    tensorLayoutNV<2> tensor = createTensorLayoutNV(2);
    coopMatLoadTensorNV(matrix, elements, 0, tensor, decode_scalar, decode_pair);
    coopMatStoreTensorNV(matrix, elements, 256, tensor);
}
