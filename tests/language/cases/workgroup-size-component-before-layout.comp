#version 450
// a component of gl_WorkGroupSize read before the size is declared silently gives 1
// error: before the local size
shared int tile[gl_WorkGroupSize.x]; // <- error
layout(local_size_x = 32) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; } io;
void main() { tile[gl_LocalInvocationIndex] = 1; io.v[0] = tile.length(); }
