#version 450
// a loop that waits on a volatile image stays
// flags: -O
// has: OpLoopMerge
// has: OpImageRead
layout(local_size_x = 64) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 4, r32i) volatile uniform iimage2D flags;
void main() { while (imageLoad(flags, ivec2(0)).x == 0) {} v[32] = 1; }
