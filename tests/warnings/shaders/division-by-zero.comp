#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
const int COUNT = 0;
void main() {
    n = 5 / 0; // <- division-by-zero
    n %= COUNT; // <- division-by-zero
    v = vec4(ivec4(n) / ivec4(1, 2, 0, 4)); // <- division-by-zero
    n = 0 / 5;
    f = 1.0 / 0.0;
    n = COUNT > 0 ? 5 / COUNT : 0;
    if (COUNT == 0) n = 0; else n /= COUNT;
}
