#version 450
// has: OpLoopMerge \S+ \S+ Unroll
// has: OpLoopMerge \S+ \S+ DontUnroll
// has: OpSelectionMerge \S+ Flatten
// has: OpSelectionMerge \S+ DontFlatten
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { int n[4]; };
void main() {
    [[unroll]] for (int i = 0; i < 4; i++) n[i]++;
    [[dont_unroll]] while (n[0] > 0) n[0] >>= 1;
    [[flatten]] if (n[1] > 0) n[2] = 0;
    [[branch]] switch (n[2]) { case 1: n[3] = 0; }
}
