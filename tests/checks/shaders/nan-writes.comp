// options: nan
// faulty:
// fixed: block0[5]=0.0 block1[5]=1.0 block1[6]=0.5 block1[7]=3.0 image0[0]=-0.5
#version 450
#include "scene.glsl"
void main()
{
    float x = PICK(0, 2);
    blocks[0].numbers[0] = uintBitsToFloat(PICK(0x7fc00000, 0)); // error: nan is written to a buffer, in invocation (0, 0, 0)
    blocks[1].numbers = float[](1, 1 / x, 3); // error: inf is written to a buffer, in invocation (0, 0, 0)
    imageStore(images[0], ivec2(0), vec4(-1 / x)); // error: -inf is written to an image, in invocation (0, 0, 0)
}
