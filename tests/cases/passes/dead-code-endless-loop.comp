#version 450
// a loop without an exit or an effect does not hang the device, as with glslc -O
// flags: -O
// lacks: OpLoopMerge
// expect: v[32] = 7
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main()
{
    v[32] = 7;
    for (int i = 0;; i++) {
    }
}
