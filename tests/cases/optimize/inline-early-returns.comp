#version 450
// an early return leaves the inlined body alone, not the loop or the switch around the call
// flags: -O
// expect: v[32] = 1 -1 3 -1 11
// lacks: OpFunctionCall
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int odd(int a) { if (a % 2 == 0) return -1; return a; }
void main() {
    for (int i = 0; i < v[4]; i++)
        v[32 + i] = odd(v[i + 1]);
    switch (v[1]) { case 1: v[36] = odd(v[2]) + 12; }
}
