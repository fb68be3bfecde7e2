#version 450
#extension GL_NV_cooperative_matrix2 : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
const int INVALID = undeclared; // <- error
int has_error(out int x) {
    int used_in_skipped_code;
    x = 1 + * used_in_skipped_code; // <- error
}
int uses_invalid_global() { int x = INVALID; return x; }
int recurse(int x) { return x > 0 ? recurse(x - 1) : 0; }
void names_function() { recurse; }
void main() {
    int written, unwritten;
    n = has_error(written) + recurse(written);
    n = unwritten; // <- uninitialized
}
