#version 460
// flags: --target-env=opengl
// has: OpCapability AtomicStorage
// has: OpAtomicIDecrement
// has: BuiltIn VertexId
layout(binding = 0, offset = 4) uniform atomic_uint counters[2];
uint take(atomic_uint counter) { return atomicCounterDecrement(counter); }
void main() {
    uint sum = atomicCounterIncrement(counters[0]) + take(counters[1]) + atomicCounter(counters[0]);
    memoryBarrierAtomicCounter();
    gl_Position = vec4(sum, atomicCounterMax(counters[1], 4u), gl_VertexID, gl_InstanceID);
}
