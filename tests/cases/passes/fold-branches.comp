#version 450
// an if and a switch on a constant leave only the code that runs, with its fallthrough
// flags: --passes=promote,fold
// expect: v[32] = 3 11 4
// lacks: OpBranchConditional|OpSwitch|OpPhi
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int one = 1, x = 0, y = 0, z = v[4];
    if (one > 1) x = v[2]; else x = v[3];
    switch (one) { case 0: y = 90; case 1: y += v[5]; default: y += v[6]; break; case 2: y = 70; }
    switch (one) { case 5: z = 0; }
    v[32] = x; v[33] = y; v[34] = z;
}
