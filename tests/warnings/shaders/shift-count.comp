#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
void main() {
    n = 1 << 40; // <- shift-count
    n >>= 32; // <- shift-count
    n = m << -1; // <- shift-count
    n = m << 31;
    n = 40 << m;
}
