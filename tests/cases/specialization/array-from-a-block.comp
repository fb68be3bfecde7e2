#version 450
// an argument in another layout is copied up to its specialized length, not its default one
// spec: 0 = 5
// expect: v[32] = 40 9 0
// variant: --target-env=vulkan1.0
// variant: --target-env=vulkan1.2
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(constant_id = 0) const int N = 2;
layout(set = 0, binding = 1, std140) uniform U { int list[N]; } u;
layout(set = 0, binding = 2, std430) buffer B { int list[N]; } b;
layout(set = 0, binding = 3, std430) buffer C { bool flags[N]; } c;
int sum(int list[N]) {
    int total = 0;
    for (int i = 0; i < N; i++) total += list[i];
    return total;
}
void add(inout int list[N]) { list[N - 1] += N; }
void clear(inout bool flags[N]) { flags[N - 1] = false; }
void main() {
    v[32] = sum(u.list);
    add(b.list);
    v[33] = b.list[v[4]];
    clear(c.flags);
    v[34] = int(c.flags[v[4]]);
}
