#version 450
// Fails with: invalid module
#extension GL_EXT_spirv_intrinsics : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; } io;
spirv_instruction(id = 129) int float_add(int a, int b);
void main() { io.v[0] = float_add(io.v[1], io.v[2]); }
