#version 450
// a struct that would need a phi stays in memory unless it has been split
// flags: --passes=promote
// expect: v[32] = 7
// lacks: OpPhi %Ray
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct Ray { int t, d; };
void main() { Ray r = Ray(v[1], v[2]); for (int i = 0; i < 3; i++) r = Ray(r.t + r.d, r.d); v[32] = r.t; }
