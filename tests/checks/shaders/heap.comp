// options: heap
// faulty: io[0]=0 io[1]=0.0
// fixed: io[0]=100 io[1]=11.0 image0[0]=0.5
#version 450
#include "scene.glsl"
void main()
{
    io[0] = blocks[PICK(1, 0)].before; // error: slot 1 of 'blocks' is not live, in invocation (0, 0, 0)
    io[1] = floatBitsToUint(textureLod(textures[PICK(0, 1)], vec2(0), 0).x); // error: slot 0 of 'textures' is not live, in invocation (0, 0, 0)
    imageStore(images[PICK(1, 0)], ivec2(0), vec4(0.5)); // error: slot 1 of 'images' has VkDescriptorType 2, not 3, in invocation (0, 0, 0)
}
