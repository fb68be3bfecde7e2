// an out argument that needs a conversion has its l-value fixed before the call (GLSL 6.1.1)
// expect: v[32] = 0 4 9 5 6
#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; } io;
int fill(inout int i, out int x, out mat2 m) { x = 4; i = 0; m = mat2(5.0); return 9; }
void bare(out int x) { x = 6; }
void main() {
    vec4 value = vec4(0.0);
    dmat2 wide;
    int i = io.v[1];
    io.v[34] = fill(i, value[i], wide);
    bare(value.w);
    io.v[32] = int(value[0]);
    io.v[33] = int(value[1]);
    io.v[35] = int(wide[1][1]);
    io.v[36] = int(value.w);
}
