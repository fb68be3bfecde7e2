// options: bounds
// faulty: io[0]=0 io[1]=0
// fixed: io[0]=17 io[1]=101 block0[3]=7 block1[1]=202
#version 450
#include "scene.glsl"
layout(local_size_x = 2, local_size_y = 3) in;
void main()
{
    if (gl_GlobalInvocationID != uvec3(1, 2, 0))
        return;
    io[0] = io[PICK(8, 7)]; // error: index 8 is out of bounds for 'io' (length 8), in invocation (1, 2, 0)
    io[1] = blocks[0].items[PICK(-1, 0)]; // error: index -1 is out of bounds for 'blocks[].items' (length 3), in invocation (1, 2, 0)
    blocks[0].items[PICK(3, 2)] = 7; // error: index 3 is out of bounds for 'blocks[].items' (length 3), in invocation (1, 2, 0)
    atomicAdd(blocks[1].items[uint(PICK(-1, 0))], 1); // error: index 4294967295 is out of bounds for 'blocks[].items' (length 3), in invocation (1, 2, 0)
}
