#version 460
// has: OpFunction %int DontInline
// expect: v[0] = 10
#extension GL_EXT_function_control_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; };
int square(int value) [[noinline]] { return value * value; }
int increment(int value) [[inline]] { return value + 1; }
void main() { v[0] = increment(square(v[3])); }
