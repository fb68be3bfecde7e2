#version 450
// a return from a loop is inlined, and a loop within a step stays a call
// flags: -O
// expect: v[32] = 3 3
// has: OpFunctionCall %int %next
// lacks: OpFunctionCall %int %find|OpSwitch
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int find(int expected) { for (int i = 0; i < 8; i++) if (v[i] == expected) return i; return -1; }
int next(int i) { do i++; while (v[i] % 3 != 0); return i; }
void main() {
    v[32] = find(3);
    int steps = 0;
    for (int i = 0; i < v[9]; i = next(i))
        steps++;
    v[33] = steps;
}
