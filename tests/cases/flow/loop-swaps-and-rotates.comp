#version 450
// values that are swapped in a loop are all read before any is written
// expect: v[32] = 2 1 3 4 5 13 21
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int a = v[1], b = v[2];
    for (int i = 0; i < v[3]; i++) { int t = a; a = b; b = t; }
    v[32] = a; v[33] = b;
    int x = v[4], y = v[5], z = v[3];
    for (int i = 0; i < v[2]; i++) { int t = x; x = y; y = z; z = t; }
    v[34] = x; v[35] = y; v[36] = z;
    int low = v[0], high = v[1];
    for (int i = 0; i < v[7]; i++) { int sum = low + high; low = high; high = sum; }
    v[37] = low; v[38] = high;
}
