#version 450
// values arrive through break, continue and fallthrough
// flags: --passes=promote
// expect: v[32] = 116 5
// lacks: OpVariable \S+ Function
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    ivec2 state = ivec2(0);
    for (int i = 0; i < 9; i++) {
        state.y = i;
        switch (v[i]) { case 0: state.x += 100; case 1: state.x += 2; break; case 2: continue; }
        if (i == 5) break;
        state.x += 3;
    }
    v[32] = state.x; v[33] = state[v[1]];
}
