#version 330
// flags: --gl
// has: OpAtomicUMax
// has: OpImageWrite
// has: OpImageQuerySize
#extension GL_ARB_shader_atomic_counters : require
#extension GL_ARB_shader_atomic_counter_ops : require
#extension GL_ARB_shader_image_load_store : require
#extension GL_ARB_shader_image_size : require
layout(binding = 0) uniform atomic_uint counter;
layout(r32ui) uniform uimage2D image;
void main() {
    uint index = atomicCounterIncrement(counter);
    imageStore(image, imageSize(image) - 1, uvec4(atomicCounterMaxARB(counter, index)));
}
