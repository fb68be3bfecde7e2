#version 450
// only a variable that a construct changes and that outlives it gets a phi
// flags: --passes=promote
// expect: v[32] = 30
// lacks: OpVariable \S+ Function
// count: 2 OpPhi
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int sum = 0, limit = v[5];
    for (int i = 0; i < limit; i++) { int square = i; square *= i; sum += square; }
    v[32] = sum;
}
