#version 450
layout(location = 0) in vec3 a;
layout(location = 1) in vec3 b;
layout(location = 2) in mat3 m;
layout(location = 0) out vec3 r;
void main() {
    r = radians(a) + degrees(a) + sin(a) + cos(a) + tan(a) + asin(a) + acos(a) + atan(a) + atan(a, b);
    r += sinh(a) + cosh(a) + tanh(a) + asinh(a) + acosh(a) + atanh(a);
    r += pow(a, b) + exp(a) + log(a) + exp2(a) + log2(a) + sqrt(a) + inversesqrt(a);
    r += abs(a) + sign(a) + floor(a) + ceil(a) + trunc(a) + round(a) + roundEven(a) + fract(a);
    r += mod(a, b.x) + min(a, b.x) + max(a, b) + clamp(a, b.x, b.y) + mix(a, b, a.x) + fma(a, b, a);
    r += step(a.x, b) + smoothstep(a.x, a.y, b) + mix(a, b, isinf(a));
    r += length(a) + distance(a, b) + cross(a, b) + normalize(a) + faceforward(a, b, a);
    r += reflect(a, b) + refract(a, b, 0.7);
    r += (inverse(m) + matrixCompMult(m, outerProduct(a, b)))[1] * determinant(m);
    r.xy += unpackHalf2x16(packSnorm2x16(a.xy)) + unpackUnorm2x16(packUnorm2x16(b.xy));
    r += dFdxCoarse(a) + dFdyFine(a) + fwidth(a) + fwidthFine(b) + fwidthCoarse(b);
}
