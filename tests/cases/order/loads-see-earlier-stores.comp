#version 450
// a second load is not replaced by the first across a store, an atomic or a call
// expect: v[32] = 5 50 51 60 3 9 1 2
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 4, r32i) uniform iimage2D image;
int global = 1;
void clobber() { v[5] = 60; global++; }
void main() {
    int first = v[5];
    v[v[5]] = 50;
    int second = v[5];
    atomicAdd(v[5], 1);
    int third = v[5], old_global = global;
    clobber();
    v[32] = first; v[33] = second; v[34] = third; v[35] = v[5];
    v[36] = imageLoad(image, ivec2(3, 0)).x;
    imageStore(image, ivec2(3, 0), ivec4(9));
    v[37] = imageLoad(image, ivec2(3, 0)).x;
    v[38] = old_global; v[39] = global;
}
