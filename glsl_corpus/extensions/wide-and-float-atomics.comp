#version 450
// flags: --target-env=vulkan1.2
// has: OpCapability Int64Atomics
// has: OpCapability Int64ImageEXT
// has: OpCapability AtomicFloat32AddEXT
// has: OpCapability AtomicFloat64MinMaxEXT
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_image_int64 : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer B { uint64_t key; float sum; double least; };
layout(binding = 1, r64ui) uniform u64image2D visibility;
void main() {
    imageAtomicMax(visibility, ivec2(gl_GlobalInvocationID), atomicAdd(key, 1ul));
    atomicMin(least, double(atomicAdd(sum, 0.5)));
}
