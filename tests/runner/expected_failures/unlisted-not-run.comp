#version 450
// Fails with: the device lacks subgroups of 3, but the variant is not in
// needs: subgroups of 3
// expect: v[0] = 1
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int v[64]; };
void main() { v[0] = 1; }
