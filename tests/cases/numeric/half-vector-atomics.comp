#version 460
// both halves at once
// flags: --target-env=vulkan1.3
// expect: v[32] = 32 64
#extension GL_NV_shader_atomic_fp16_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
layout(set = 0, binding = 2, std430) coherent buffer Halves { f16vec2 sum; };
void main()
{
    atomicAdd(sum, f16vec2(1, 2));
    barrier();
    v[32] = int(sum.x);
    v[33] = int(sum.y);
}
