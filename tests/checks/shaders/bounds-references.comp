// options: bounds
// faulty: block0[0]=0
// fixed: block0[0]=11 io[2]=5
#version 450
#include "scene.glsl"
layout(buffer_reference, buffer_reference_align = 8) buffer Pair { uint first, second; };
void main()
{
    Pair pair = Pair(io_address * PICK(0, 1));
    blocks[0].before = pair.second; // error: reference 0x0000000000000000 to 'Pair' is null or not aligned to 8 bytes, in invocation (0, 0, 0)
    pair = Pair(FAULT == 1 ? uvec2(20, zero + 1) : io_address + uvec2(8, 0));
    pair.first = 5; // error: reference 0x0000000100000014 to 'Pair' is null or not aligned to 8 bytes, in invocation (0, 0, 0)
}
