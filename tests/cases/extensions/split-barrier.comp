#version 460
// flags: --target-env=vulkan1.3
// has: OpControlBarrierArrive
// has: OpControlBarrierWait
#extension GL_EXT_split_barrier : require
layout(local_size_x = 2) in;
layout(binding = 0) buffer Io { int v[64]; };
shared int values[2];
void main() {
    uint index = gl_LocalInvocationIndex;
    values[index] = v[index];
    controlBarrierArrive();
    controlBarrierWait();
    v[index] = values[1 - index];
}
