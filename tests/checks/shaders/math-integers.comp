// options: math
// faulty: io[0]=0 io[1]=0 io[2]=3 io[3]=0 io[4]=0 io[5]=0
// fixed: io[0]=5 io[1]=1 io[2]=9 io[3]=26 io[4]=7 io[5]=7
#version 450
#include "scene.glsl"
void main()
{
    io[0] /= PICK(0, 2); // error: integer division by 0, in invocation (0, 0, 0)
    io[1] = io[1] % PICK(0, 2); // error: remainder of a division by 0, in invocation (0, 0, 0)
    ivec2 parts = 12 / ivec2(4, PICK(0, 2)); // error: integer division by (4, 0), in invocation (0, 0, 0)
    io[2] = parts.x + parts.y;
    io[3] <<= PICK(32, 1); // error: shift by 32 is out of range (width 32), in invocation (0, 0, 0)
    io[4] = io[4] >> PICK(-1, 1); // error: shift by -1 is out of range (width 32), in invocation (0, 0, 0)
    io[5] = bitfieldExtract(io[5], PICK(30, 1), 3); // error: a field at offset 30 with 3 bits is out of range (width 32), in invocation (0, 0, 0)
}
