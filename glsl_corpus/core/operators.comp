#version 450
// has: OpSDiv
// has: OpUDiv
// has: OpSMod|OpSRem
// has: OpUMod
// has: OpVectorTimesScalar
// has: OpMatrixTimesScalar
// has: OpVectorTimesMatrix
// has: OpLogicalNotEqual
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { ivec3 i; uvec3 u; vec3 f; mat3 m; mat2x3 wide; int n; float s; bool p, q; };
void main() {
    i = (i + n) * (n - i) / i % n;
    i <<= n; i >>= u; i &= ~n; i |= +i; i ^= -i;
    u = u / uint(n) % u >> i << 1;
    f = s * f / s + m * f - f * m;
    m = m * s + s - m / m * transpose(m);
    m++; --m; m /= s; wide = m * wide;
    p = (p ^^ q) != (i == ivec3(n)) || !(s >= 0.0) && wide != -wide;
    f += i; s -= n; u += i;
}
