#version 450
// Shared memory is coherent at workgroup scope; private memory is not.
layout(local_size_x = 8) in;
layout(binding = 0) buffer B { float result; };
shared float slots[8];
float kept[8];
void main() {
    uint i = gl_LocalInvocationIndex;
    slots[i] = kept[i] = result;
    memoryBarrierShared();
    barrier();
    result = slots[7u - i] + kept[i / 2u];
}
