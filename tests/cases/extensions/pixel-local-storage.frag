#version 300 es
// flags: --gl
// has: EarlyFragmentTests
// count: 2 OpImageWrite
// count: 1 UClamp
// lacks: InputAttachmentIndex
// lacks: Interlock
#extension GL_ANGLE_shader_pixel_local_storage : require
precision highp upixelLocalANGLE;
layout(binding = 0, rgba8ui) uniform upixelLocalANGLE bytes;
layout(binding = 1, r32ui) uniform upixelLocalANGLE counter;
void increment(upixelLocalANGLE plane) { pixelLocalStoreANGLE(plane, pixelLocalLoadANGLE(plane) + 1u); }
void main()
{
    increment(bytes);
    increment(counter);
}
