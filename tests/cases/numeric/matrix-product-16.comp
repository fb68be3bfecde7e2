#version 460
// a second row and a third column of 2 (A B + 1) - 3
// flags: --target-env=vulkan1.3
// needs: subgroups of 32
// needs: matrices 16x16x16 f16 f16 f32 f32
// expect: v[0] = 59 61 63 59 61 63 59 61 63 59 61 63 59 61 63 59
// expect: v[32] = 59 63 67 71 75 59 63 67 71 75 59 63 67 71 75 59
// variant:
// variant: --robust
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
const uint N = 16;
#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, N, N, gl_MatrixUse##use>
shared float16_t left[N * N], right[N * N];
shared float product[N * N];
void main()
{
    uint id = gl_LocalInvocationIndex;
    for (uint i = id; i < N * N; i += gl_WorkGroupSize.x) {
        left[i] = float16_t(v[i] % 5);
        right[i] = float16_t(v[i] % 3);
    }
    barrier();
    MATRIX(float16_t, A) a;
    MATRIX(float16_t, B) b;
    coopMatLoad(a, left, 0, N, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, right, 0, N, gl_CooperativeMatrixLayoutRowMajor);
    MATRIX(float, Accumulator) c = coopMatMulAdd(a, b, MATRIX(float, Accumulator)(1.0));
    c = c * 2.0;
    for (int i = 0; i < c.length(); i++)
        c[i] -= 3.0;
    coopMatStore(c, product, 0, N, gl_CooperativeMatrixLayoutRowMajor);
    barrier();
    if (id < N) {
        v[id] = int(product[N + id]);
        v[32 + id] = int(product[N * id + 2]);
    }
}
