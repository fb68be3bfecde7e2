#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
#define DISABLED_LOG(x) (x + 0)
int square(int x) { x *= x; return x; }
int count_call() { return n++; }
void main() {
    n == 1; // <- unused-result
    normalize(v); // <- unused-result
    square(n); // <- unused-result
    count_call();
    atomicAdd(n, 1);
    modf(f, f);
    DISABLED_LOG(n);
}
