// options: nan-all
// faulty: block0[5]=3.0
// fixed: block0[5]=5.0 block0[6]=2.0
#version 450
#include "scene.glsl"
void main()
{
    vec2 v = vec2(2, PICK(0, 1));
    v = 2 / v; // error: this operation makes inf from finite operands, in invocation (0, 0, 0)
    blocks[0].numbers[0] = v.x + v.y + 2;
    float given = uintBitsToFloat(PICK(0x7f800000, 0x3f800000)) * 2;
    blocks[0].numbers[1] = given; // error: inf is written to a buffer, in invocation (0, 0, 0)
}
