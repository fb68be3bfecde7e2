#version 450
// x * 0, x + 0, x - x, x == x and !(x < y) depend on the sign of zero and on NaN, so they stay
// has: OpFMul
// has: OpFAdd
// has: OpFSub
// has: OpFOrdEqual
// has: OpFUnordNotEqual
// lacks: OpFOrdGreaterThanEqual
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { float x, y, results[3]; bool tests[3]; };
void main() {
    float a = x;
    results = float[](a * 0.0, a + 0.0, a - a);
    tests = bool[](a == a, a != a, !(a < y));
}
