#version 450
// a loop that waits for another invocation stays
// flags: -O
// count: 1 OpLoopMerge
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(binding = 2) coherent buffer Flag { int ready; };
void main() { while (ready == 0) {} v[32] = 1; }
