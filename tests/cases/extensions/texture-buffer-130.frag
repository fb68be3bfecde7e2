#version 130
// flags: --gl
// has: OpCapability SampledBuffer
#extension GL_ARB_texture_buffer_object : require
uniform samplerBuffer texels;
out vec4 color;
void main() { color = texelFetch(texels, 3); }
