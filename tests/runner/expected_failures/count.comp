#version 450
// Fails with: 1 matches instead of 2
// count: 2 OpIMul
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; } io;
void main() { io.v[0] = io.v[1] * io.v[2]; }
