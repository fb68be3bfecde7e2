#version 450
// has: OpCapability Int16
// expect: v[0] = -32767
#extension GL_AMD_gpu_shader_int16 : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; };
void main() { v[0] = int(int16_t(v[2]) + 32767s); }
