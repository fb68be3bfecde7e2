#version 450
// has: OpFAdd %half
// expect: v[0] = 2048
#extension GL_AMD_gpu_shader_half_float : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; };
void main() { v[0] = int(float16_t(v[8]) + 2040.0hf); }
