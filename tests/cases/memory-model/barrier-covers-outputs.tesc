#version 450
// a barrier in a tessellation control shader acquires and releases output memory (0x1008) for the patch
// flags: --target-env=vulkan1.2 --vulkan-memory-model
// has: OpControlBarrier %uint_2 %uint_2 %uint_4104
layout(vertices = 3) out;
layout(location = 0) out float each[];
layout(location = 1) patch out float sum;
void main() {
    each[gl_InvocationID] = float(gl_InvocationID);
    barrier();
    sum = each[0] + each[2];
}
