#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
#define DECLARE_LOCALS int from_macro;
void ignore_parameter(int parameter) {}
void main() {
    int declared; // <- unused-variable
    int initialized = n; // <- unused-variable
    const int constant = 1; // <- unused-variable
    const int size = 2;
    int array[size];
    DECLARE_LOCALS
    n = array.length();
    int conditional;
#ifdef UNDEFINED
    n = conditional;
#endif
}
