#version 450
// an operand keeps the value that it had when it was evaluated
// expect: v[32] = 11 32 7 8 9 102 0 35
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int counter;
int bump() { return ++counter; }
void main() {
    int a = v[1];
    v[32] = a + (a = 10);
    counter = v[3];
    v[33] = counter * 12 - bump();
    int i = v[7];
    ivec3 three = ivec3(i++, i++, i);
    v[34] = three.x; v[35] = three.y; v[36] = three.z;
    v[37] = v[2] + (v[2] = 100);
    int list[2] = int[](v[1], v[3]);
    v[38] = int(list == (list = int[](v[4], v[5])));
    counter = v[4];
    v[39] = bump() * (bump(), bump());
}
