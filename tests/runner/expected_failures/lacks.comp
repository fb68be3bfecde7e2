#version 450
// Fails with: has OpIMul
// lacks: OpIMul
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; } io;
void main() { io.v[0] = io.v[1] * io.v[2]; }
