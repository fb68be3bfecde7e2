#version 450
// a whole array of row-major matrices is loaded and stored through a reference
// flags: --target-env=vulkan1.2
// expect: v[32] = 1 3 5 12 1 2 3 12
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(buffer_reference, std430, row_major) buffer Matrices { mat2x3 m[2]; };
layout(buffer_reference, std430) buffer Floats { float at[]; };
layout(push_constant) uniform Addresses { layout(offset = 16) Matrices matrices; };
void main() {
    matrices.m = mat2x3[2](mat2x3(1, 3, 5, 2, 4, 6), mat2x3(7, 9, 11, 8, 10, 12));
    mat2x3 copy[2] = matrices.m;
    for (int i = 0; i < 3; i++) {
        v[32 + i] = int(copy[0][0][i]);
        v[36 + i] = int(Floats(matrices).at[i]);
    }
    v[35] = int(copy[1][1][2]);
    v[39] = int(Floats(matrices).at[11]);
}
