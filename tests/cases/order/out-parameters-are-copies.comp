#version 450
// a parameter is not an alias of its argument, of another parameter or of a global
// expect: v[32] = 1 11 4 22 5 6 3 70
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int global;
shared int in_shared;
int peek(inout int x) { x += 10; return global; }
void twice(int a, out int b) { b = 0; b += a; b += a; }
void overwritten(inout int x) { x += 20; global = 99; }
int peek_buffer(out int x) { x = 6; return v[5]; }
int peek_shared(inout int x) { x = 70; return in_shared; }
void main() {
    global = v[1];
    v[32] = peek(global);
    v[33] = global;
    int x = v[2];
    twice(x, x);
    v[34] = x;
    global = v[2];
    overwritten(global);
    v[35] = global;
    v[36] = peek_buffer(v[5]);
    v[37] = v[5];
    in_shared = v[3];
    v[38] = peek_shared(in_shared);
    v[39] = in_shared;
}
