// options: descriptors
// faulty: io[0]=0 io[1]=0.0 io[2]=0
// fixed: io[0]=200 io[1]=11.0 io[2]=4 block1[4]=1 image1[0]=0.5 image1[1]=0.25
#version 450
#include "scene.glsl"
void paint(writeonly image2D image, int x) { imageStore(image, ivec2(x, 0), vec4(0.25)); }
void main()
{
    io[0] = blocks[PICK(2, 1)].before; // error: index 2 is out of bounds for 'blocks' (length 2), in invocation (0, 0, 0)
    blocks[PICK(3, 1)].after = 1; // error: index 3 is out of bounds for 'blocks' (length 2), in invocation (0, 0, 0)
    io[1] = floatBitsToUint(textureLod(textures[PICK(4, 1)], vec2(0), 0).x); // error: index 4 is out of bounds for 'textures' (length 2), in invocation (0, 0, 0)
    io[2] = imageSize(images[PICK(5, 1)]).x; // error: index 5 is out of bounds for 'images' (length 2), in invocation (0, 0, 0)
    imageStore(images[PICK(6, 1)], ivec2(0), vec4(0.5)); // error: index 6 is out of bounds for 'images' (length 2), in invocation (0, 0, 0)
    paint(images[PICK(7, 1)], 1); // error: index 7 is out of bounds for 'images' (length 2), in invocation (0, 0, 0)
}
