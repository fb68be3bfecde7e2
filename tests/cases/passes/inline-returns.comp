#version 450
// returns from branches, loops and switches become guards, with no switch or loop around the body
// flags: --passes=inline
// expect: v[32] = -1 7 4 100 20 5
// lacks: OpFunctionCall
// count: 2 OpSwitch
// count: 4 OpLoopMerge
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int clip(int x) { if (x < 2) return -1; if (x > 5) { if (x > 6) return 7; x--; } return x; }
int find(int x) {
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++)
            if (i * 3 + k == x) return x;
    return 100;
}
int choose(int x) { switch (x) { case 1: return 20; case 2: x += 3; break; } return x; }
void main() {
    v[32] = clip(v[1]); v[33] = clip(v[9]);
    v[34] = find(v[4]); v[35] = find(v[20]);
    v[36] = choose(v[1]); v[37] = choose(v[2]);
}
