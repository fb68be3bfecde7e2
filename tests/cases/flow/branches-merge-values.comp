#version 450
// values merge from both arms, from one arm, or from the only arm that goes on
// expect: v[32] = 11 2 30 4 6 8 1
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int guarded(int x) {
    int y = x;
    if (x > v[5]) { y = 99; return 8; } else y += 1;
    return y;
}
void main() {
    int a = v[1], b = v[2], c = v[3], d;
    if (v[1] > 0) { a += 10; if (v[2] > 5) b = 0; else c *= 10; d = 4; } else { b = 0; d = 0; }
    v[32] = a; v[33] = b; v[34] = c; v[35] = d;
    v[36] = guarded(v[5]); v[37] = guarded(v[6]);
    int e = v[1];
    if (false) e = 50;
    if (true) {} else e = 60;
    v[38] = e;
}
