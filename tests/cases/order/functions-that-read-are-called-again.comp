#version 450
// a call is not replaced by an earlier one with the same arguments, and stores that only a callee reads stay
// expect: v[32] = 1 5 3 30 2 9
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int global = 1, table[2];
int read_global() { return global; }
int read_buffer(int i) { return v[i]; }
int read_table(int i) { return table[i]; }
int fresh(int i) { int list[2] = int[](1, 1); return ++list[i]; }
void main() {
    v[32] = read_global();
    global = v[5];
    v[33] = read_global();
    v[34] = read_buffer(3);
    v[3] = 30;
    v[35] = read_buffer(3);
    fresh(v[1]);
    v[36] = fresh(v[1]);
    table[v[1]] = 9;
    v[37] = read_table(1);
}
