#version 450
// has: OpCapability Int64Atomics
// has: OpAtomicUMax %ulong
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_NV_shader_atomic_int64 : require
layout(binding = 0) buffer Io { uint64_t maximum; };
void main() { atomicMax(maximum, 1ul << 40); }
