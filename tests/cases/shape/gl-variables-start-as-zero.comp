#version 430
// GL applications rely on zero in locals, globals and out parameters, also in a later iteration
// flags: --gl
// has: %global_sum = OpVariable \S+ Private %int_0
// has: %local_sum = OpVariable \S+ Function %int_0
// has: OpStore %per_iteration %int_0
// has: OpStore %result %int_0
// lacks: %i = OpVariable \S+ Function %
layout(local_size_x = 1) in;
layout(binding = 0, std430) buffer Io { int v[64]; };
int global_sum;
void add(int x, out int result) { result += x; global_sum += x; }
void main() {
    int local_sum;
    for (int i = 0; i < 4; i++) { int per_iteration; per_iteration += i; add(per_iteration, v[i]); local_sum += i; }
    v[32] = local_sum + global_sum;
}
