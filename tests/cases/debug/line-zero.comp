#version 460
// debug info has no line 0
// flags: -gV
// lacks: DebugLine %\w+ %uint_0
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
#line 0
void main() { v[32] = 1; }
