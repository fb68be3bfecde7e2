// options: robust-zero
// faulty: io[0]=0 io[1]=0 io[2]=0 io[3]=0 io[4]=0
#version 450
#include "scene.glsl"
void paint(writeonly image2D image) { imageStore(image, ivec2(0), vec4(0.5)); }
void main()
{
    io[0] = io[zero + 100];
    io[1] = blocks[0].items[zero - 1];
    io[2] = blocks[zero + 2].before;
    io[3] = uvec3(1, 2, 3)[zero + 3];
    io[4] = atomicAdd(blocks[1].items[zero + 3], 1);
    blocks[0].items[zero + 3] = 7;
    paint(images[zero + 2]);
}
