// options: nan
// faulty: target[0]=1.0 target[1]=1.0 target[2]=1.0 target[3]=1.0 target[4]=1.0 target[5]=1.0 target[6]=0.0 target[7]=1.0
// fixed: target[0]=1.0 target[1]=1.0 target[2]=1.0 target[3]=1.0 target[4]=1.0 target[5]=1.0 target[6]=1.0 target[7]=1.0
#version 450
#include "scene.glsl"
layout(location = 0) out float colour;
void main()
{
    float x = gl_FragCoord.xy == vec2(2.5, 1.5) ? PICK(0, 1) : 1;
    colour = 1 / x; // error: inf is written to an output, in fragment (2, 1)
}
