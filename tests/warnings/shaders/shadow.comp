#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
void set_value(int n) {
    { int n = 1; m = n; } // <- shadow
}
void main() {
    float f = 1.0; // <- shadow
    for (int i = 0; i < 2; i++) v[i] = f;
    for (int i = 0; i < 2; i++) {
        for (int i = 0; i < 2; i++) n++; // <- shadow
    }
}
