#version 450
// has: OpCapability StorageImageExtendedFormats
// has: OpCapability StorageImageWriteWithoutFormat
// has: OpCapability StorageImageMultisample
// has: OpCapability ImageCubeArray
// has: OpImageTexelPointer
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rg16f) uniform readonly image1D line;
layout(binding = 1) uniform writeonly image2D plane;
layout(binding = 2, r32ui) uniform coherent uimage3D volume;
layout(binding = 3, rgba8) uniform imageCubeArray cubes;
layout(binding = 4, r32i) uniform volatile iimageBuffer texels;
layout(binding = 5, rgba16f) uniform image2DMS multi;
layout(binding = 6, r32f) uniform image2DArray planes;
void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    imageStore(plane, at.xy, imageLoad(line, at.x) + imageLoad(cubes, at) + imageLoad(multi, at.xy, 1));
    imageStore(multi, imageSize(plane), imageSamples(multi) - 1, vec4(imageAtomicExchange(planes, at, 1.0)));
    imageAtomicCompSwap(volume, at, imageAtomicMax(volume, imageSize(cubes), 2u), 3u);
    memoryBarrierImage();
    groupMemoryBarrier();
    imageAtomicXor(texels, imageSize(texels) - 1, imageAtomicMin(texels, at.x, -1));
}
