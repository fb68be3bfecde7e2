#version 450
// a value that only the innermost loop writes is carried by all three
// expect: v[32] = 12 6 203
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int search(int expected) {
    for (int y = 0; y < v[4]; y++)
        for (int x = 0; x < v[4]; x++) {
            if (x < y) continue;
            if (x * y == expected) return y * 100 + x;
        }
    return -1;
}
void main() {
    int inner = 0, middle = 0;
    for (int a = 0; a < v[3]; a++)
        for (int b = 0; ; b++) {
            if (b == v[2]) break;
            for (int c = 0; c < v[9]; c++) {
                if (c == v[2]) break;
                inner++;
            }
            middle++;
        }
    v[32] = inner; v[33] = middle; v[34] = search(v[6]);
}
