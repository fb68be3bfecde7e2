#version 450
// data written before a release is seen after the acquire, through buffers and shared memory
// flags: --target-env=vulkan1.2
// has: OpMemoryModel Logical Vulkan
// expect: v[64] = 107 106 105 104 103 102 101 100
// expect: v[72] = 1 2 3 4 5 6 7 0
// expect: v[32] = 8
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 8) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
layout(set = 0, binding = 2, std430) workgroupcoherent buffer Mail { int sent; int letters[8]; } mail;
shared int ring[8];
void main() {
    int i = int(gl_LocalInvocationIndex);
    mail.letters[i] = 100 + i;
    ring[i] = i;
    atomicAdd(mail.sent, 1, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup,
                   gl_StorageSemanticsBuffer | gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
    v[32] = atomicLoad(mail.sent, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
    v[64 + i] = mail.letters[7 - i];
    v[72 + i] = ring[(i + 1) % 8];
}
