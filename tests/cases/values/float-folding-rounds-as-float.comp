#version 450
// folded operations on locals round after each step, and keep the sign of zero
// expect: v[32] = 0 -2147483648 0 1266679808 1050253722
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    float big = 16777216.0, one = 1.0, zero = 0.0, tenth = 0.1;
    int odd = 16777217;
    precise float lost = (big + one) - big;
    v[32] = int(lost);
    v[33] = floatBitsToInt(-zero);
    v[34] = floatBitsToInt(zero);
    v[35] = floatBitsToInt(float(odd));
    v[36] = floatBitsToInt(tenth * 3.0);
}
