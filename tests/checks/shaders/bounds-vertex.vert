// options: bounds
// faulty: target[0]=2.0 target[1]=2.0 target[2]=2.0 target[3]=2.0 target[4]=2.0 target[5]=2.0 target[6]=2.0 target[7]=2.0
// fixed: target[0]=2.0 target[1]=2.0 target[2]=2.0 target[3]=2.0 target[4]=2.0 target[5]=2.0 target[6]=2.0 target[7]=2.0
#version 450
#include "scene.glsl"
layout(location = 0) flat out float shade;
void main()
{
    gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
    shade = 2;
    if (io[gl_VertexIndex + gl_InstanceIndex + PICK(5, 4)] == 99) // error: index 8 is out of bounds for 'io' (length 8), in vertex 2 of instance 1
        shade = 3;
}
