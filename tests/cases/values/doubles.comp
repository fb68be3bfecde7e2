#version 450
// expect: v[32] = 1 0 1074266112 7 3 6
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    double big = 16777216.0lf * v[1];
    v[32] = int(big + 1.0lf - big);
    uvec2 halves = unpackDouble2x32(double(v[3]));
    v[33] = int(halves.x); v[34] = int(halves.y);
    v[35] = int((dmat2(v[1], v[2], v[3], v[4]) * dvec2(1, 2)).x);
    v[36] = int(float(floor(packDouble2x32(halves) + 0.5)));
    v[37] = int(dot(dvec3(ivec3(v[1], v[2], v[3])), dvec3(bvec3(v[1]))));
}
