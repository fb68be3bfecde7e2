// options: robust-clamp
// faulty: io[0]=17 io[1]=101 io[2]=200 io[3]=3 io[4]=0.0 io[5]=0 block0[3]=7 image1[0]=0.5
#version 450
#include "scene.glsl"
layout(buffer_reference) buffer Word { uint value; };
void main()
{
    io[0] = io[zero + 100];
    io[1] = blocks[0].items[zero - 1];
    io[2] = blocks[zero + 2].before;
    io[3] = uvec3(1, 2, 3)[uint(zero - 1)];
    io[4] = floatBitsToUint(imageLoad(images[0], ivec2(zero + 4, 0)).x);
    io[5] = Word(uvec2(zero)).value;
    blocks[0].items[zero + 3] = 7;
    imageStore(images[zero + 2], ivec2(0), vec4(0.5));
}
