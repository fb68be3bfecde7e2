#version 450
// control flow and stores that nothing needs go, and so do their resources
// variant: -O
// expect: v[32] = 2 7
// lacks: OpLoopMerge|OpSelectionMerge|OpSwitch|Binding 1|SpecId
// count: 2 OpStore
// variant: -O -fpreserve-bindings
// has: Binding 1
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(binding = 1) uniform Unused { int limit; };
layout(constant_id = 1) const int UNUSED = 1;
void main() {
    int sum = 0, chosen;
    for (int i = 0; i < limit; i++) { if (i == UNUSED) continue; sum += i; }
    switch (sum) { case 1: sum++; }
    if (v[1] > 0) chosen = 2; else chosen = v[1] * 3;
    v[32] = limit;
    v[32] = chosen;
    v[33] = v[32] + 5;
}
