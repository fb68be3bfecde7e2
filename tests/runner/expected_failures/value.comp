#version 450
// Fails with: got v.0. = 2 1, expected
// expect: v[0] = 2 2
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; } io;
void main() { io.v[0] = io.v[1] * io.v[2]; }
