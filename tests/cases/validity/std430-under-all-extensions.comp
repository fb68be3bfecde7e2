#version 450
// --validate allows std430 in a uniform block, though no directive names GL_EXT_scalar_block_layout
// flags: --target-env=vulkan1.2 --validate
// has: ArrayStride 4
#extension all : warn
layout(std430, binding = 1) uniform Constants { float values[2]; };
void main() {}
