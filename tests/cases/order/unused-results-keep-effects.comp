#version 450
// a call, atomic or assignment happens though its value is dropped or folded away
// expect: v[32] = 33 34 40 7 1
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int calls = 0;
int count() { return ++calls; }
int store() { v[34] = 40; return 0; }
void main() {
    atomicAdd(v[32], 1);
    int unused = atomicAdd(v[33], 1) * 0;
    ivec2(store(), 1).y;
    count() * 0;
    count() & 0;
    count() > 0 && false;
    count() > 0 || true;
    count() > 0 ? 5 : 5;
    int[](count(), 2)[1];
    int one = ivec2(1, count()).x;
    v[35] = calls; v[36] = one;
}
