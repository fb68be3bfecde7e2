#version 150
// flags: --gl
// has: OpDecorate %position Location 7
#extension GL_ARB_explicit_attrib_location : require
layout(location = 7) in vec4 position;
void main() { gl_Position = position; }
