#version 450
// a local that a call writes is carried around loops, also on an early return and through conversions
// expect: v[32] = 6 3 7 2 0 15 1
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void add_unless(inout int sum, int x, bool skip) { if (skip) return; sum += x; }
void forward(inout int sum, int x) { add_unless(sum, x, x == 4); }
void seven(out int x) { x = 7; }
void set_and_move(out int x, inout int index) { x = 15; index++; }
int by_value(int x) { x *= 2; return x; }
void main() {
    int sum = 0;
    for (int i = 0; i < v[5]; i++) forward(sum, i);
    v[32] = sum;
    int kept = v[3];
    by_value(kept);
    v[33] = kept;
    float converted;
    seven(converted);
    v[34] = int(converted);
    int list[2] = int[](0, 0), index = v[1];
    set_and_move(list[index], index);
    v[35] = index; v[36] = list[0]; v[37] = list[1];
    ivec2 pair = ivec2(v[1]);
    seven(pair[v[1]]);
    v[38] = pair.x;
}
