#version 120
// flags: --gl
// has: OpImageFetch
// has: OpBitwiseAnd
// has: OpDecorate %index Flat
#extension GL_EXT_gpu_shader4 : require
uniform sampler2D image;
flat varying int index;
void main() { gl_FragColor = texelFetch2D(image, ivec2(index & 3, index >> 2), 0); }
