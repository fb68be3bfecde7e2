#version 450
// variant:
// expect: v[32] = 3 14 1 10 15 -3 2 0 6
// variant:
// spec: 0 = -8
// spec: 1 = 4294967295
// spec: 2 = 0
// spec: 3 = 2.25
// expect: v[32] = -8 -30 0 20 22 8 2147483647 1 -16
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(constant_id = 0) const int A = 3;
layout(constant_id = 1) const uint B = 5u;
layout(constant_id = 2) const bool C = true;
layout(constant_id = 3) const float D = 1.5;
const int SUM = A * 4 + 2;
const int CHOSEN = C ? 10 : 20;
const ivec2 PAIR = ivec2(A, -A);
const bool ORDERED = A < 0 && B > 100u;
void main() {
    v[32] = A; v[33] = SUM; v[34] = int(C); v[35] = CHOSEN; v[36] = int(D * 10.0);
    v[37] = PAIR.yx.x; v[38] = int(B >> 1); v[39] = int(ORDERED);
    int local = A;
    v[40] = local + local;
}
