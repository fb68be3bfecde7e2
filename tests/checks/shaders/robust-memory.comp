// options: robust-clamp
// groups: 64
// faulty: io[0]=74
// Each workgroup leaves its shared memory dirty, and the driver hands that to a later one.
#version 450
#include "scene.glsl"
layout(local_size_x = 3, local_size_y = 2) in;
layout(constant_id = 0) const int rows = 5;
struct Tile { uint total; uint cells[rows][10]; };
shared Tile tile;
uint global[4];
uint dirty()
{
    uint local[4];
    uint seen = local[zero + 1];
    local[zero + 1] = 5;
    return seen;
}
void main()
{
    if (gl_LocalInvocationIndex != 5)
        return;
    uint seen = tile.total++ | global[zero];
    for (int i = 0; i < 50; i++)
        seen |= tile.cells[i / 10][i % 10]++;
    for (int i = zero; i < 3; i++)
        seen |= dirty();
    atomicAdd(io[0], uint(seen == 0));
}
