// options: cap-100
// faulty: io[0]=30 io[1]=69 io[2]=0
#version 450
#include "scene.glsl"
void main()
{
    uint counts[3] = {0, 0, 0};
    for (int i = zero; i < 30; i++)
        counts[0]++;
    while (zero == 0)
        do
            counts[1]++;
        while (zero == 0);
    for (;;)
        counts[2]++;
    io[0] = counts[0];
    io[1] = counts[1];
    io[2] = counts[2];
}
