#version 450
// passing an array, or a struct that holds one, copies every specialized element
// spec: 0 = 5
// expect: v[32] = 4 40 4
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(constant_id = 0) const int N = 2;
struct Holder { int list[N]; };
void scale(inout int list[N]) { for (int i = 0; i < N; i++) list[i] *= 10; }
int last(Holder holder) { return holder.list[N - 1]; }
void main() {
    int first[N];
    Holder holder;
    for (int i = 0; i < N; i++) first[i] = holder.list[i] = v[i];
    v[32] = first[v[4]];
    scale(first);
    v[33] = first[v[4]]; v[34] = last(holder);
}
