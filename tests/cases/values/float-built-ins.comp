#version 450
// expect: v[32] = -3 -2 -2 2 50 150 1 0 50 25
// expect: v[42] = -2 -50 4 75 40 5 -1 23 8 3
// expect: v[52] = 33 16384 255 -1 1 1
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int percent(float x) { return int(round(x * 100.0)); }
void main() {
    float x = float(-v[5]) / 2.0, two = float(v[2]);
    v[32] = int(floor(x)); v[33] = int(ceil(x)); v[34] = int(trunc(x));
    v[35] = int(roundEven(-x));
    v[36] = percent(fract(x));
    v[37] = percent(mod(vec2(x), two).y);
    v[38] = int(step(two, vec2(2.0, 1.0)).x); v[39] = int(step(two, vec2(2.0, 1.0)).y);
    v[40] = percent(smoothstep(0.0, 4.0, vec2(two)).x);
    v[41] = percent(mix(vec2(0.0), vec2(1.0), 0.5 / two).y);
    float whole;
    v[43] = percent(modf(x, whole)); v[42] = int(whole);
    v[45] = percent(frexp(float(v[12]), v[44]));
    v[46] = int(ldexp(float(v[5]), v[3]));
    v[47] = int(round(length(vec2(v[3], v[4]))));
    v[48] = int(cross(vec3(0, v[1], 0), vec3(v[1], 0, 0)).z);
    v[49] = int(fma(float(v[4]), float(v[5]), float(v[3])));
    v[50] = int(dot(two, 4.0));
    v[51] = int(reflect(vec2(v[1], -v[3]), vec2(0, 1)).y);
    v[52] = percent(atan(float(v[1]), float(v[3])) + 0.005);
    v[53] = int(packHalf2x16(vec2(two, 0.0)));
    v[54] = int(packUnorm4x8(vec4(two, 0, 0, 0)));
    v[55] = int(unpackSnorm2x16(0x8001u * uint(v[1])).x);
    v[56] = int(isinf(intBitsToFloat(0x7f800000 + v[0])));
    v[57] = int(isnan(intBitsToFloat(0x7fc00000 + v[0])));
}
