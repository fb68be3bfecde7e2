// options: bounds
// faulty: target[0]=10.0
// fixed: target[0]=10.0
#version 450
#include "scene.glsl"
// A failure outlives its invocation, and a helper has none.
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) out float colour;
void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    if (at == ivec2(2, 1) && io[PICK(9, 0)] < 99) // error: index 9 is out of bounds for 'io' (length 8), in fragment (2, 1)
        discard;
    if (at == ivec2(1, 0) && io[PICK(10, 0)] < 99) // error: index 10 is out of bounds for 'io' (length 8), in fragment (1, 0)
        demote;
    if (at != ivec2(0))
        demote;
    colour = io[at == ivec2(0) ? 0 : 100];
}
