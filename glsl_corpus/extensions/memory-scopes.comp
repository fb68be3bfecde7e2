#version 450
// flags: --target-env=vulkan1.2
// has: OpAtomicStore
// has: OpLoad .*NonPrivatePointer
// has: OpMemoryBarrier
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer B { uint ready; nonprivate float data; devicecoherent float wide; subgroupcoherent float near; };
layout(binding = 1, r32ui) queuefamilycoherent uniform uimage2D flags;
void main() {
    wide = data + near;
    memoryBarrier(gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
    atomicStore(ready, imageAtomicLoad(flags, ivec2(0), gl_ScopeDevice, gl_StorageSemanticsImage, gl_SemanticsAcquire),
                gl_ScopeQueueFamily, 0, gl_SemanticsRelaxed);
}
