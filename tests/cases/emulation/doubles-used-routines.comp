#version 450
// emulated doubles require no 64-bit type, and only the functions in use are translated
// flags: --gl --device-lacks=shaderFloat64,shaderInt64
// lacks: Float64|Int64
// expect: v[32] = 700000003
// variant: -O0
// has: OpName \S+ "glspv_multiply_doubles
// lacks: glspv_(add|divide)_doubles
// variant: -O
// variant: -g
// variant: -gV
// variant: --robust
layout(local_size_x = 1) in;
layout(binding = 0, std430) buffer Io { int v[64]; };
void main() { v[32] = int(dvec2(v[3], v[7])[v[1]] * 100000000.5lf); }
