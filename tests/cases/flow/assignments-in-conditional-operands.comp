#version 450
// locals assigned inside &&, || and ?: merge like those in an if
// expect: v[32] = 1 5 1 13 7 3
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int a = v[1], b = v[2], c = v[1];
    bool r = v[0] > 0 && (a = 9) > 0;
    r = r || (b = 5) > 0 || (c = 9) > 0;
    v[32] = a; v[33] = b; v[34] = c;
    int d = v[3];
    int e = r ? (v[0] > 0 ? d++ : (d += 10) - 6) : --d;
    v[35] = d; v[36] = e;
    int n = 0;
    while (n < v[9] && (n++, n < 3)) {}
    v[37] = n;
}
