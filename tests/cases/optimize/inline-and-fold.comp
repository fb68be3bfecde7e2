#version 450
// constants fold through functions, with their early returns and out parameters
// flags: -O
// expect: v[32] = 7 -1 12 5
// lacks: OpFunctionCall|OpSwitch|OpBranch|OpIMul
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int total;
int pick(int a, out int twice) { twice = a * 2; if (a > 5) return -1; total += a; return a + 2; }
void main() {
    int twice;
    total = 0;
    v[32] = pick(5, twice);
    v[33] = pick(6, twice);
    v[34] = twice;
    v[35] = total;
}
