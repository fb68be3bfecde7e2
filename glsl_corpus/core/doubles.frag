#version 450
// has: OpCapability Float64
layout(location = 0) flat in dvec3 a;
layout(binding = 0) uniform U { dmat3x2 m; layout(row_major) dmat2 square; };
layout(location = 0) out vec4 colour;
void main() {
    ivec3 exponent;
    dvec3 whole, part = frexp(a, exponent) + modf(a, whole);
    dvec2 mapped = inverse(square) * (m * normalize(ldexp(part, exponent) + sqrt(whole)));
    colour = vec4(mapped, mod(a.x, 2.0), smoothstep(0.0lf, 1.0lf, a.y));
}
