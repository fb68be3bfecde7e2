// options: robust-clamp
// faulty: target[0]=0.0 target[1]=0.0 target[2]=0.0 target[3]=0.0 target[4]=0.0 target[5]=0.0 target[6]=0.0 target[7]=0.0
#version 450
#include "scene.glsl"
layout(location = 0) out float colour;
void main()
{
}
