#version 450
// has: OpConstantNull
#extension GL_EXT_null_initializer : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer B { uint total; };
shared uint bins[16] = {};
void main() {
    uvec2 local[2] = {};
    total = atomicAdd(bins[gl_LocalInvocationIndex % 16u], 1u) + local[total].x;
}
