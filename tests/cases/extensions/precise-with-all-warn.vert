#version 450
// glslang's parser reads an uninitialized location when it warns of `precise`
// has: NoContraction
#extension all : warn
layout(location = 0) in vec2 factors;
layout(location = 0) precise out float product;
void main() { product = factors.x * factors.y + 1.0; }
