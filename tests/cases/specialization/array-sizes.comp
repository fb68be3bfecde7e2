#version 450
// local, global, shared and member arrays take their specialized sizes
// variant:
// expect: v[32] = 2 5 2 1 8 2 1
// variant:
// spec: 0 = 6
// expect: v[32] = 6 13 6 15 24 10 5
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(constant_id = 0) const int N = 2;
shared int staged[N * 2 + 1];
int global[N];
struct Holder { int list[N]; };
layout(set = 0, binding = 1, std140) uniform U { int list[N + 1]; } u;
int sum(int list[N]) {
    int total = 0;
    for (int i = 0; i < list.length(); i++) total += list[i];
    return total;
}
void main() {
    int local[N];
    Holder holder;
    for (int i = 0; i < N; i++) local[i] = global[i] = holder.list[i] = i;
    for (int i = 0; i < staged.length(); i++) staged[i] = i;
    v[32] = local.length(); v[33] = staged.length(); v[34] = holder.list.length();
    v[35] = sum(local);
    v[36] = u.list[N];
    v[37] = staged[N * 2 - 2];
    v[38] = global[N - 1];
}
