#version 100
// flags: --gl --strict --gl-separable
// has: OpDecorate %position Location 2
// has: OpDecorate %tint Location 5
#extension GL_EXT_separate_shader_objects : require
layout(location = 2) attribute vec4 position;
layout(location = 5) varying vec4 tint;
void main() { tint = position; }
