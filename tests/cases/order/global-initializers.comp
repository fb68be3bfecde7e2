#version 450
// initializers run in order before main, also those that follow it
// expect: v[32] = 3 7 21 9
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int a = v[3];
int next() { return a + 4; }
int b = next();
int c[2] = int[](a * b, 0);
int late();
void main() { v[32] = a; v[33] = b; v[34] = c[0]; v[35] = late(); }
int d = b + 2;
int late() { return d; }
