#version 450
// flags: --gl --strict
// expect: v[0] = 42
// variant: -DARB
// variant: -DGOOGLE
#ifdef ARB
#extension GL_ARB_shading_language_include : require
#else
#extension GL_GOOGLE_include_directive : require
#endif
#include "include.glsl"
layout(local_size_x = 1) in;
layout(binding = 0, std430) buffer Io { int v[64]; };
void main() { v[0] = included_value; }
