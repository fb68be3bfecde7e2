#version 450
// error: absent
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int absent(int n); // <- error
void main() { v[0] = absent(v[1]); } // <- error
