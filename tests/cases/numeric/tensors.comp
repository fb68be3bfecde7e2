#version 460
// an array of tensors, one of them passed on
// flags: --target-env=vulkan1.3
// has: OpTensorReadARM .*OutOfBoundsValueARM
// has: StorageTensorArrayDynamicIndexingARM
// variant:
// variant: --check=all
// variant: --vulkan-memory-model
// has: MakeElementAvailableARM
#extension GL_ARM_tensors : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
layout(binding = 8) uniform coherent tensorARM<int, 2> tensors[2];
void fill(coherent tensorARM<int, 2> t, int pair[2]) { tensorWriteARM(t, uint[](tensorSizeARM(t, 1), 0), pair); }
void main()
{
    int pair[2];
    tensorReadARM(tensors[v[1]], uint[](1, 2), pair, gl_TensorOperandsOutOfBoundsValueARM, 9);
    fill(tensors[0], pair);
}
