#version 450
// conditions and steps that branch, call, declare and assign
// expect: v[32] = 4 3 6 8 2
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int calls = 0;
bool more(int limit) { return ++calls <= limit; }
void main() {
    int turns = 0;
    while (bool going = more(v[3])) turns += int(going);
    v[32] = calls; v[33] = turns;
    int n = 0, skipped = 0;
    for (; n < v[5] || (n == 5 && skipped++ == 0); n += n < v[2] ? 2 : 1) {}
    v[34] = n;
    int power = 1;
    for (int i = 0; power *= 2, i < v[2]; i++) continue;
    v[35] = power;
    int once = 1;
    do { if (v[1] == 1) { once++; continue; } once = 99; } while (false);
    v[36] = once;
}
