#version 450
// components, members and elements written in branches and loops leave the rest alone
// expect: v[32] = 1 20 3 10 5 60 7 12 9
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct Pair { int first; ivec2 second; };
void main() {
    ivec4 q = ivec4(v[1], v[2], v[3], v[4]);
    if (v[1] > 0) q.y *= 10; else q.x = 0;
    for (int i = 0; i < v[4]; i++) q[v[3]] += i;
    v[32] = q.x; v[33] = q.y; v[34] = q.z; v[35] = q.w;
    Pair p = Pair(v[5], ivec2(v[6], v[7]));
    Pair copy = p;
    for (int i = 0; i < v[1]; i++) p.second.x *= 10;
    v[36] = p.first; v[37] = p.second.x; v[38] = p.second.y;
    int list[2] = int[](copy.second.x, v[9]);
    switch (v[1]) { case 1: list[0] *= 2; break; case 2: list[1] = 0; }
    v[39] = list[0]; v[40] = list[1];
}
