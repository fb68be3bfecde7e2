// options: bounds
// faulty: io[0]=0.0 io[1]=0.0 io[2]=0.0 io[3]=0.0
// fixed: io[0]=8.0 io[1]=14.0 io[2]=1.0 io[3]=7.0 image1[4]=0.5
#version 450
#include "scene.glsl"
void main()
{
    io[0] = floatBitsToUint(imageLoad(images[0], ivec2(3, PICK(2, 1))).x); // error: coordinate (3, 2) is out of bounds for 'images[]' (size (4, 2)), in invocation (0, 0, 0)
    io[1] = floatBitsToUint(texelFetch(textures[1], ivec2(PICK(-1, 3), 0), 0).x); // error: coordinate (-1, 0) is out of bounds for 'textures[]' (size (4, 2)), in invocation (0, 0, 0)
    io[2] = floatBitsToUint(texelFetch(textures[0], ivec2(0), PICK(1, 0)).x); // error: level 1 is out of bounds for 'textures[]' (count 1), in invocation (0, 0, 0)
    io[3] = floatBitsToUint(texelFetchOffset(textures[0], ivec2(PICK(3, 1), 0), 0, ivec2(1)).x); // error: coordinate (4, 1) is out of bounds for 'textures[]' (size (4, 2)), in invocation (0, 0, 0)
    imageStore(images[1], ivec2(PICK(4, 0), 1), vec4(0.5)); // error: coordinate (4, 1) is out of bounds for 'images[]' (size (4, 2)), in invocation (0, 0, 0)
}
