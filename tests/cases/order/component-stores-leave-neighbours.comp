#version 450
// invocations write different components of one vector at once, so none may store the whole of it
// expect: v[64] = 10 11 12 13 14 15 16 17
// expect: v[72] = 23 22 21 20 27 26 25 24
// expect: v[80] = 0 1 0 1 0 1 0 1
// expect: v[88] = 30 31 32 33 34 35 36 37
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
layout(set = 0, binding = 2, std430, row_major) buffer B { ivec4 quads[2]; bvec4 flags[2]; mat2x4 m; } b;
shared ivec4 staged[2];
void main() {
    int i = int(gl_LocalInvocationIndex), quad = i / 4, lane = i % 4;
    staged[quad][lane] = 10 + i;
    b.quads[quad].wzyx[lane] = 20 + i;
    b.flags[quad][lane] = i % 2 == 1;
    b.m[quad][lane] = float(30 + i);
    memoryBarrierBuffer();
    barrier();
    v[64 + i] = staged[quad][lane];
    v[72 + i] = b.quads[quad][lane];
    v[80 + i] = int(b.flags[quad][lane]);
    v[88 + i] = int(b.m[quad][lane]);
}
