#version 450
// flags: -O
// expect: v[64] = 110 110 110 110 110 110 110 110
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
shared int word;
void main() {
    uint i = gl_LocalInvocationIndex;
    if (i == 0u) word = 10;
    barrier();
    int before = word;
    barrier();
    if (i == 7u) word = 100;
    barrier();
    v[64u + i] = before + word;
}
