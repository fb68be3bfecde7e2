#version 450
// an assignment's indices are evaluated once, and before its value
// expect: v[32] = 1 0 50 3 0 5 1
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int list[3] = int[](0, 0, 0), i = v[0];
    list[i++] = i;
    i = v[2];
    list[i] = (i = 1) * 50;
    v[32] = list[0]; v[33] = list[1]; v[34] = list[2];
    ivec2 grid[2] = ivec2[](ivec2(v[1]), ivec2(0));
    int j = v[0];
    grid[j++].yx += ivec2(4, 2);
    v[35] = grid[0].x; v[36] = grid[1].x; v[37] = grid[0].y; v[38] = j;
}
