#version 450
// empty, default-only, nested, constant, negative and unsigned switches, and a declaration that a label skips
// expect: v[32] = 2 7 21 33 5 6 9 4
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int pick(int x) {
    switch (x) { case -2: case -1: return 5; default: return 8; }
}
void main() {
    int a = v[1];
    switch (a++) {}
    v[32] = a;
    switch (v[3]) { default: a = 7; }
    v[33] = a;
    switch (v[1]) {
    case 1:
        switch (v[2]) { case 2: a = 20; break; case 3: a = 40; }
        a++;
        break;
    case 2: a = 0;
    }
    v[34] = a;
    a = v[3];
    switch (2) { case 1: a = 0; case 2: a += 10; case 3: a += 20; break; default: a = 0; }
    v[35] = a;
    v[36] = pick(-v[2]);
    switch (uint(-v[1])) { case 0xffffffffu: a = 6; break; case 1u: a = 0; }
    v[37] = a;
    switch (v[2]) { case 1: int skipped = 3; case 2: skipped = 9; a = skipped; }
    v[38] = a;
    a = 4;
    switch (v[9]) { case 1: a = 0; }
    v[39] = a;
}
