#version 460
// members must not overlap
// error: starts before the end
layout(binding = 1) buffer Block { vec4 a; layout(offset = 0) float b; };
void main() { b = a.x; }
