#version 450
// a member follows all of an array whose size is a specialization expression or is implicit
// expect: v[32] = 6 20 21 3
layout(local_size_x = 1) in;
layout(constant_id = 0) const int N = 3;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 2, std430) buffer A {
    int doubled[N * 2];
    int after;
    readonly layout(align = 16, offset = 80) int placed;
    int last;
};
layout(set = 0, binding = 3, std430) buffer B { int implicit[]; int next; };
void main() {
    v[32] = after;
    v[33] = placed;
    v[34] = last;
    v[35] = next + implicit[2] - 2;
}
