#version 450
// error: (?i)recurs
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int down(int n) { return n > 0 ? down(n - 1) : 0; } // <- error
void main() { v[0] = down(v[1]); }
