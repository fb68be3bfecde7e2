#version 450
#extension GL_GOOGLE_include_directive : require
#include "shade.glsl"
layout(location = 0) out vec4 colour;
void main() { colour = vec4(SHADE); }
