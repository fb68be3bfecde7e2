// options: descriptors
// faulty: target[0]=0.0 target[1]=1.0 target[4]=1.0 target[5]=1.0
// fixed: target[0]=1.0 target[1]=1.0 target[4]=1.0 target[5]=1.0
#version 450
#include "scene.glsl"
// The invocation that fails stays in step with its neighbours, which see its zero.
layout(location = 0) out float colour;
void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    if (at.x > 1)
        discard;
    float texel = texture(textures[at == ivec2(0) ? PICK(2, 0) : 0], vec2(0)).x; // error: index 2 is out of bounds for 'textures' (length 2), in fragment (0, 0)
    colour = texel * dFdx(gl_FragCoord.x + 0 * texel);
}
