#version 450
// only the global that no other function uses becomes a local
// flags: --passes=localize
// expect: v[32] = 5 3
// count: 1 OpVariable \S+ Private
// has: %shared_total = OpVariable \S+ Private
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int own[2], shared_total;
void add() { shared_total += v[3]; }
void main() { own[v[1]] = v[5]; shared_total = 0; add(); v[32] = own[1]; v[33] = shared_total; }
