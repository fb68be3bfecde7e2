#version 460
// a load that decodes a slice through a transposing view
// flags: --target-env=vulkan1.3
// needs: subgroups of 32
// needs: cooperativeMatrixFlexibleDimensions
// expect: v[16] = 4 36 68 100 132 164 196 228 260 292 324 356 388 420 452 484
// has: TensorView\|DecodeFunc
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 32) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
layout(set = 0, binding = 2, std430) buffer Source { int source[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Word { int value; };
float twice(const in Word word, const in uint block[2], const in uint inside[2]) { return float(2 * word.value); }
void main()
{
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> m;
    tensorLayoutNV<2, gl_CooperativeMatrixClampModeConstantNV> whole = createTensorLayoutNV(2, 1);
    whole = setTensorLayoutDimensionNV(whole, 16, 16);
    coopMatLoadTensorNV(m, source, 0, sliceTensorLayoutNV(whole, 0, 16, 1, 16), createTensorViewNV(2, false, 1, 0), twice);
    coopMatStoreTensorNV(coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>(m), v, 0, whole);
}
