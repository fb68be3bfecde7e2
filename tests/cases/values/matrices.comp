#version 450
// expect: v[32] = 23 34 31 46 -2 3 8 -4 5 11
// expect: v[42] = 1 0 4 2 0 23 5 1
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    mat2 a = mat2(v[1], v[2], v[3], v[4]), b = mat2(v[5], v[6], v[7], v[8]);
    mat2 c = a * b;
    v[32] = int(c[0][0]); v[33] = int(c[0][1]); v[34] = int(c[1][0]); v[35] = int(c[1][1]);
    v[36] = int(determinant(a));
    v[37] = int(transpose(a)[0][1]);
    v[38] = int(outerProduct(vec3(1, 3, v[4]), a[0])[1][2]);
    v[39] = int(round(inverse(a)[0][0] * 2.0));
    vec2 row = a[0];
    row *= a;
    v[40] = int(row.x); v[41] = int(row.y);
    mat3 grown = mat3(a);
    v[42] = int(grown[2][2]); v[43] = int(grown[2][0]); v[44] = int(grown[1][1]);
    mat2x3 diagonal = mat2x3(v[2]);
    v[45] = int(diagonal[1][1]); v[46] = int(diagonal[1][2]);
    a *= b;
    v[47] = int(a[v[0]][v[0]]);
    v[48] = int((30.0 / b)[0][1]);
    v[49] = int(a == c && a != b);
}
