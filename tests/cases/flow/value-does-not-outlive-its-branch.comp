#version 450
// an expression or a load from one arm or loop can't stand in for the same one elsewhere
// expect: v[32] = 32 6 6 20 7 12
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 1, std140) uniform U { ivec4 a; ivec4 b; } u;
void main() {
    int x = v[2], y = v[3];
    if (x > y) v[32] = x * y + u.b.w; else v[33] = x * y;
    v[34] = x * y;
    for (int i = 0; i < v[0]; i++) v[35] = u.b.x * u.b.y;
    v[35] = u.b.x * u.b.y;
    switch (x) { case 1: v[36] = u.b.w; case 2: v[36] = u.b.w; }
    for (int i = 0; i < v[1]; v[37] = x * u.b.z, i++) {
        if (x == 2) continue;
        v[38] = x * u.b.z;
    }
}
