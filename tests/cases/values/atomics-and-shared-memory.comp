#version 450
// expect: v[32] = 60 7 -7 0 255 5 8
// expect: v[40] = 70 60 50 40 30 20 10 0
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
shared int slots[8];
shared uint bits;
void main() {
    int i = int(gl_LocalInvocationIndex);
    if (i == 0) { bits = 0u; v[33] = 0; }
    slots[i] = i * 10;
    memoryBarrierBuffer();
    barrier();
    atomicAdd(v[32], i);
    atomicMax(v[33], i);
    atomicMin(v[34], -i);
    atomicAnd(v[35], ~(1 << i));
    atomicOr(bits, 1u << i);
    atomicCompSwap(v[37], 37, 5);
    v[40 + i] = slots[7 - i];
    barrier();
    if (i == 0) { v[36] = int(bits); v[38] = int(gl_WorkGroupSize.x); }
}
