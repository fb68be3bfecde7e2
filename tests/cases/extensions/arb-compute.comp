#version 420
// has: OpExecutionMode %main LocalSize 2 1 1
// expect: v[0] = 10 11
#extension GL_ARB_compute_shader : require
#extension GL_ARB_shader_storage_buffer_object : require
layout(local_size_x = 2) in;
layout(binding = 0, std430) buffer Io { int v[64]; };
void main() { v[gl_LocalInvocationIndex] += 10; }
