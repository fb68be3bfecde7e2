#version 450
// a copy taken before an update keeps the old value after the loop, and a late write reaches the next turn
// expect: v[32] = 4 5 211 3
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int now = v[1], before;
    do { before = now; now++; } while (now < v[5]);
    v[32] = before; v[33] = now;
    int late = v[1], seen = 0;
    for (int i = 0, scale = 1; i < v[3]; i++, scale *= 10) {
        seen += late * scale;
        if (i > 0) late++;
    }
    v[34] = seen; v[35] = late;
}
