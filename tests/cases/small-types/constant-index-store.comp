#version 450
// a store at an 8- or 16-bit constant index changes the local, and never a constant table
// expect: v[32] = 7 7 1 8 9 10 11 12 13
// variant:
// variant: -O
// variant: --robust
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
const int table[2] = int[2](1, 2);
struct Pair { int items[2]; };
int global_array[2];
void set_value(out int result) { result = 11; }
void main() {
    int a[2] = int[2](v[1], v[2]);
    a[0us] = 7;
    v[32] = a[0];
    int b[2] = table;
    b[0us] = 7;
    v[33] = b[0];
    v[34] = table[v[0]];
    a[int8_t(1)] = 8;
    v[35] = a[1];
    Pair pair = Pair(table);
    pair.items[uint8_t(1)] += 7;
    v[36] = pair.items[1s];
    mat2 matrix = mat2(v[1]);
    matrix[1s][0us] = 10.0;
    v[37] = int(matrix[1][0]);
    set_value(b[1us]);
    v[38] = b[1];
    global_array[1s] = 12;
    v[39] = global_array[1];
    ivec2 vector = ivec2(v[1]);
    vector[1us] = 13;
    v[40] = vector.y;
}
