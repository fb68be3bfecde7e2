#version 460
// an index and a length of 64 bits
// flags: --target-env=vulkan1.3
// expect: v[32] = 5 256 7
// has: OpArrayLength %ulong
// has: OpUConvert %ulong
#extension GL_EXT_shader_64bit_indexing : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
#pragma shader_64bit_indexing
#pragma promote_uint32_indices
layout(set = 0, binding = 2, std430) buffer More { int more[]; };
void main()
{
    v[32] = more[int64_t(v[5])];
    v[33] = int(more.length64());
    v[34] = more[uint(v[7])];
}
