#version 450
// Fails with: can run, but is in
// expect: v[0] = 1
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; };
void main() { v[0] = 1; }
