#version 310 es
// ESSL 3.20, 4.1.9 evaluates the operand of length(), with the writes to `out` arguments
// expect: v[32] = 3 1
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int rows[4][3];
    uint carry = 0u;
    v[32] = rows[uaddCarry(0xffffffffu, uint(v[1]), carry)].length();
    v[33] = int(carry);
}
