#version 450
// a variable that a loop declares starts afresh, also where it is indexed at run time
// expect: v[32] = 33 6 5
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int sum = 0, shadowed = v[6], carried;
    for (int i = 0; i < v[3]; i++) {
        int list[3] = int[](10, 10, 10), shadowed = shadowed + 1;
        list[i]++;
        sum += list[i] + shadowed - list[(i + 1) % 3] + 3;
        if (i > 0) v[34] = carried;
        carried = i + 4;
    }
    v[32] = sum; v[33] = shadowed;
}
