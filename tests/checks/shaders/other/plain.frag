#version 450
layout(location = 0) flat in float shade;
layout(location = 0) out float colour;
void main() { colour = shade; }
