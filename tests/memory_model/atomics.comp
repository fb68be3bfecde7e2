#version 450
// Device scope becomes QueueFamily, and a volatile operand makes the atomic volatile.
layout(local_size_x = 8) in;
layout(binding = 0) buffer B { uint ordinary; volatile uint changing; };
layout(binding = 1, r32ui) coherent uniform uimage2D image;
void main() {
    atomicAdd(ordinary, 100u);
    atomicMax(changing, 200u);
    atomicCompSwap(changing, 300u, 400u);
    imageAtomicOr(image, ivec2(0), 500u);
    memoryBarrier();
    memoryBarrierBuffer();
    groupMemoryBarrier();
}
