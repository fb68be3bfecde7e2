#version 310 es
// a mediump local holds its value through a loop, and highp operands keep their bits beside mediump ones
// expect: v[32] = 10 100003 65536 16777215
precision mediump int;
precision mediump float;
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { highp int v[64]; };
highp int widen(int x) { highp int wide = x; return wide << 15; }
void main() {
    int sum = 0, three = v[3];
    for (int i = 0; i < 5; i++) sum += i * (three - 2);
    v[32] = sum;
    highp int big = v[1] * 100000;
    v[33] = big + three;
    v[34] = widen(three - 1);
    highp float exact = float(v[1] * 16777212);
    v[35] = int(exact + float(three));
}
