#version 450
// flags: --target-env=vulkan1.2 --vulkan-memory-model
// has: OpMemoryModel Logical Vulkan
// has: OpImageWrite .*MakeTexelAvailable
// has: OpImageRead .*MakeTexelVisible
// has: ModfStruct
// has: FrexpStruct
// lacks: Decorate .* (Coherent|Volatile)\b
// lacks: VulkanMemoryModelDeviceScope
// expect: v[32] = 3 40 2 4 6
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 2, std430) coherent buffer B { int words[4]; float whole; } b;
layout(set = 0, binding = 4, r32i) coherent uniform iimage2D image;
void main() {
    v[32] = atomicAdd(b.words[3], 3);
    imageStore(image, ivec2(1), ivec4(40));
    memoryBarrier();
    v[33] = imageLoad(image, ivec2(1)).x;
    modf(float(v[5]) / 2.0, b.whole);
    frexp(float(v[8]), b.words[0]);
    v[34] = int(b.whole); v[35] = b.words[0]; v[36] = b.words[3];
}
