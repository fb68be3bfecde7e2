#version 450
#include "../scene.glsl"
#include "flood.glsl"
layout(local_size_x = 64) in;
void main()
{
    uint sum = 0;
    for (int i = 0; i < 16; i++)
        sum += fetch(i);
    atomicAdd(blocks[0].before, sum);
}
