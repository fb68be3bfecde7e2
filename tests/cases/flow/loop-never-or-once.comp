#version 450
// loops whose body or step can't be reached
// expect: v[32] = 1 12 3 7 5
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int first(int start) { for (int i = start; ; i++) return i; }
void main() {
    int a = v[1];
    while (false) a = 99;
    for (int i = 0; i < v[0]; i++) a = 98;
    v[32] = a;
    int b = v[2];
    for (;; b = 97) { b += 10; break; }
    v[33] = b;
    int c = v[3];
    do { if (v[1] > 0) break; else break; } while ((c = 96) > 0);
    v[34] = c;
    v[35] = first(v[7]);
    for (;;) { for (;;) { v[36] = 5; return; } }
}
