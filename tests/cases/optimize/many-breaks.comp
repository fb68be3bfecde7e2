#version 460
// 256 locals that 256 breaks carry out of a loop don't each get a phi of 256 operands
// flags: -O
// has: OpPhi
// has: OpVariable \S+ Function
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
#define X4(M, n) M(n##0) M(n##1) M(n##2) M(n##3)
#define X16(M, n) X4(M, n##0) X4(M, n##1) X4(M, n##2) X4(M, n##3)
#define X64(M, n) X16(M, n##0) X16(M, n##1) X16(M, n##2) X16(M, n##3)
#define ALL(M) X64(M, a) X64(M, b) X64(M, c) X64(M, d)
#define DECLARE(x) int x = 0;
#define STEP(x) x++; if (--left == 0) break;
#define SUM(x) + x
void main() {
    int left = v[9];
    ALL(DECLARE)
    do { ALL(STEP) } while (false);
    v[32] = 0 ALL(SUM);
}
