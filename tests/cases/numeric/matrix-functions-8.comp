#version 460
// instructions call the shader's functions, for each element and to reduce rows
// flags: --target-env=vulkan1.3
// needs: subgroups of 8
// needs: matrices 8x8x8 f16 f16 f32 f32
// expect: v[0] = 258 258 267 261 261 270 264 264
// expect: v[32] = 55 267 461 657 864 1055 1267 1461
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_NV_cooperative_matrix2 : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
const uint N = 8;
#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, N, N, gl_MatrixUse##use>
shared float16_t left[N * N], right[N * N];
shared float product[N * N];
float place(const in uint row, const in uint column, const in float x, const in float more)
{
    return x + float(100 * row + column) + more;
}
float larger(const in float x, const in float y) { return max(x, y); }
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
    MATRIX(float, Accumulator) most;
    coopMatPerElementNV(c, c, place, 7.0);
    coopMatReduceNV(most, c, gl_CooperativeMatrixReduceRowNV, larger);
    c += most;
    coopMatStore(c, product, 0, N, gl_CooperativeMatrixLayoutRowMajor);
    barrier();
    if (id < N) {
        v[id] = int(product[N + id]);
        v[32 + id] = int(product[N * id + 2]);
    }
}
