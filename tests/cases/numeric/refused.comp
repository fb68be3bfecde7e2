#version 460
// invalid uses of the newer numeric types
// flags: --target-env=vulkan1.3
// variant: -DCASE=0
// error: function 'f' must be called
// variant: -DCASE=1
// error: requires 'f' to return 'float' and take \(in float, in float\)
// variant: -DCASE=2
// error: cannot construct
// variant: -DCASE=3
// error: each of its 2 dimensions once
// variant: -DCASE=4
// error: an offset and a span
// variant: -DCASE=5
// error: invalid operands
// variant: -DCASE=6
// error: only a constant
// variant: -DCASE=7
// error: too few components
// variant: -DCASE=8
// error: an index of 32 bits
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_long_vector : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
float f(float x) { return x; }
void main()
{
    coopmat<float, 3, 8, 8, 2> c;
#if CASE == 0
    f;
#elif CASE == 1
    coopMatReduceNV(c, c, 1, f);
#elif CASE == 2
    c = coopmat<float, 3, 8, 8, 2>(coopmat<float, 3, 8, 8, 0>(1));
#elif CASE == 3
    createTensorViewNV(2, false, 1, 1);
#elif CASE == 4
    sliceTensorLayoutNV(createTensorLayoutNV(2), 1, 2);
#elif CASE == 5
    bfloat16_t(v[0]) + bfloat16_t(1);
#elif CASE == 6
    floate2m1_t(v[0]);
#elif CASE == 7
    vector<int, 5>(1, 2);
#elif CASE == 8
    v[1ul];
#endif
}
