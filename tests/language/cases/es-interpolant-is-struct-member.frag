#version 320 es
// ES accepts a struct member as the interpolant of interpolateAt*
// error: struct's member
precision highp float;
struct Pair { vec2 uv; float fog; };
layout(location = 0) in Pair pair;
layout(location = 0) out vec4 color;
void main() { color = vec4(interpolateAtCentroid(pair.fog)); } // <- error
