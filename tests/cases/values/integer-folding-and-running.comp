#version 450
// each operation gives the same on constants, which are folded, and on loaded values
// expect: v[32] = -3 2147483644 -4 2147483644 1 0 -2147483648 0 -7 3 -1 1
// variant: "-DN(x)=x"
// variant: "-DN(x)=v[x]"
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int seven = N(7), two = N(2), one = N(1);
    int minus = -seven;
    uint big = uint(minus);
    v[32] = minus / two;
    v[33] = int(big / uint(two));
    v[34] = minus >> one;
    v[35] = int(big >> one);
    v[36] = int(minus < two);
    v[37] = int(big < uint(two));
    v[38] = 0x7fffffff + one;
    v[39] = (one << 16) * (one << 16);
    v[40] = int(float(minus) - 0.75);
    v[41] = seven % (two + two);
    v[42] = ~(seven - seven);
    v[43] = int(big % uint(two));
}
