#version 450
// outputs of different numerical types may share a location
// error: same numeric type
layout(location = 2, component = 0) flat out ivec2 cell;
layout(location = 2, component = 2) flat out vec2 inside; // <- error
void main() { cell = ivec2(1); inside = vec2(0.5); }
