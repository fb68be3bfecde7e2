#version 450
// The queue family scope selects the model, and a relaxed atomic names no storage.
// flags: --target-env=vulkan1.2
// has: OpMemoryModel Logical Vulkan
// has: OpAtomicStore \S+ %uint_5 %uint_0\b
// expect: v[32] = 7
#extension GL_KHR_memory_scope_semantics : require
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; } io;
void main() {
    atomicStore(io.v[32], io.v[7], gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelaxed);
}
