#version 450
// Nothing is ordered within one invocation, and Vulkan rejects semantics that specify an order.
// lacks: OpMemoryBarrier
// expect: v[0] = 7
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main()
{
    atomicStore(v[0], 7, gl_ScopeInvocation, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    memoryBarrier(gl_ScopeInvocation, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
}
