#version 450
// locals are named variables, parameters are pointers unless const, and a loop has no phi
// expect: v[32] = 30 7
// has: %sum = OpVariable \S+ Function
// has: OpName \S+ "square\(i1;i1;"
// has: %x = OpFunctionParameter %_ptr_Function_int
// has: %total = OpFunctionParameter %_ptr_Function_int
// has: %bias = OpFunctionParameter %int
// lacks: OpPhi
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void square(int x, inout int total) { x *= x; total += x; }
int offset(const int bias) { return bias + 5; }
void main() {
    int sum = 0;
    for (int i = 0; i < v[5]; i++) square(i, sum);
    v[32] = sum;
    v[33] = offset(v[2]);
}
