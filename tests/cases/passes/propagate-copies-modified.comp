#version 450
// a copy stays if its source may change before its last use, also in a loop's later iteration
// flags: --passes=propagate-copies
// expect: v[32] = 1 4 2 2
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int head[4]; int rest[28]; int v[32]; };
int overwrite(int read[2], inout int written[2]) { written[0] = 9; return read[rest[0] - 4]; }
void main() {
    int copy[4] = head;
    head[1] = 50;
    v[0] = copy[rest[0] - 3];
    int source[2] = int[](head[2], head[3]), snapshot[2] = source, sum = 0;
    for (int i = 0; i < 2; i++) { sum += snapshot[rest[0] - 4]; source[0] = 70; }
    v[1] = sum;
    int both[2] = int[](head[2], 0);
    v[2] = overwrite(both, both);
    int outer[2] = int[](head[2], 0), middle[2] = outer, inner[2] = middle;
    outer[0] = 80;
    v[3] = inner[rest[0] - 4];
}
