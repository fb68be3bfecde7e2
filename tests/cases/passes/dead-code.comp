#version 450
// unread stores, calls without effects and the constructs around them go; a wait loop stays
// flags: --passes=dead-code
// expect: v[32] = 1
// count: 1 OpLoopMerge
// lacks: OpSelectionMerge|OpFunctionCall|OpIMul
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 2, std430) coherent buffer Flags { int flags[2]; };
int unread;
int square(int x) { return x * x; }
void main() {
    for (int i = 0; i < v[9]; i++) if (v[i] > 2) unread += square(i);
    while (flags[1] == 0) {}
    v[32] = 1;
}
