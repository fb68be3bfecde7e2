#version 460
// automatic locations pass over the given ones, of uniforms and of a block's members too
// flags: -fauto-map-locations --target-env=opengl
// has: %loose Location 2
// has: %wide Location 2
uniform vec4 loose;
layout(location = 0) uniform vec4 given[2];
in mat2 wide;
in Block { layout(location = 1) float member; };
layout(location = 0) out vec4 color;
void main() { color = loose + given[1] + wide[0].x + member; }
