#version 450
// flags: --target-env=vulkan1.1
// has: OpAtomicFAddEXT %float
// has: OpAtomicUMin %ulong
// has: OpGroupNonUniformElect
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_KHR_shader_subgroup_basic : require
layout(binding = 0) buffer Io { uint64_t minimum; float sum; };
void main() {
    if (subgroupElect())
        atomicAdd(sum, 0.5);
    atomicMin(minimum, 1ul << 40);
}
