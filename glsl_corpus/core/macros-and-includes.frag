#version 450
// flags: -DSCALE=3.0 -DTINTED
// has: OpConstant %float 3$
#extension GL_GOOGLE_include_directive : require
#include "colour.glsl"
#define CALL(prefix, name, x) prefix##name(x)
layout(location = 0) in vec3 linear;
layout(location = 0) out vec4 colour;
void main() {
#if defined(TINTED) && __VERSION__ >= 450 && VULKAN >= 100
    colour = vec4(CALL(inverse, sqrt, linear) * SCALE, luminance(linear));
#else
#error the predefined macros are wrong
#endif
}
