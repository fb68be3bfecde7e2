#version 460
// a load, arithmetic and a store, at offsets in bytes
// flags: --target-env=vulkan1.3
// expect: v[32] = 16 16 18 21 24 27
// variant:
// variant: --robust
#extension GL_NV_cooperative_vector : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main()
{
    coopvecNV<int, 6> a;
    coopVecLoadNV(a, v, 16);
    coopVecStoreNV(max(a * 2 + a, coopvecNV<int, 6>(16)), v, 128);
}
