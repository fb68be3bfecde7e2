#version 450
// an image parameter and an inout argument keep the coherence of their arguments
// flags: --target-env=vulkan1.2 --vulkan-memory-model
// has: OpImageWrite .*MakeTexelAvailable.*NonPrivateTexel
// has: OpLoad .*MakePointerVisible
// has: OpStore .*MakePointerAvailable
// expect: v[32] = 1 2
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 2, std430) buffer B { int plain; coherent int count; } b;
layout(set = 0, binding = 4, r32i) coherent uniform iimage2D image;
void record(coherent writeonly iimage2D to, inout int count) { imageStore(to, ivec2(0), ivec4(count++)); }
void main() {
    record(image, b.count);
    v[32] = imageLoad(image, ivec2(0)).x;
    v[33] = b.count;
}
