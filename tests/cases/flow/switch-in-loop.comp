#version 450
// break leaves the switch, continue the loop's turn, and values merge along each fall-through
// expect: v[32] = 111 110 0 1100 1000 1100
// expect: v[38] = 5
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int finished = 0;
    for (int i = 0; i < v[6]; i++) {
        int x = 0;
        v[32 + i] = 0;
        switch (i) {
        case 0: x += 1;
        case 1: x += 10;
            if (x > 0) { x += 100; break; }
        case 2: continue;
        default: x += 100;
        case 4: x += 1000;
        }
        v[32 + i] = x;
        finished++;
    }
    v[38] = finished;
}
