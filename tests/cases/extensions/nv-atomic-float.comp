#version 430
// flags: --gl
// has: OpAtomicFAddEXT
#extension GL_NV_shader_atomic_float : require
layout(local_size_x = 1) in;
layout(binding = 0, std430) buffer Io { float sum; };
void main() { atomicAdd(sum, 0.5); }
