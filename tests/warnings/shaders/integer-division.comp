#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
void main() {
    f = f * (1 / 2); // <- integer-division
    f = float(3 / 2); // <- integer-division
    f = n / m; // <- integer-division
    f = f * (4 / 2);
    f = f * 1 / 2;
    v.xy = vec2(n % 4, n / 4);
    n = 1 / 2;
}
