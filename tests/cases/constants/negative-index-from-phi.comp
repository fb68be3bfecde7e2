#version 460
// a loop's phi turns out to be a negative constant only when the function ends
// expect: v[32] = 3
// lacks: OpAccessChain .* %int_n1
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int j = 5, sum = 0;
    j = -1;
    for (int i = 0; i < v[3]; i++) sum += j >= v[0] ? v[j] : 1;
    v[32] = sum;
}
