#version 450
// a 16-bit storage capability does not cover a sampler of half floats
// flags: --target-env=opengl
// has: OpCapability Float16$
#extension GL_EXT_shader_16bit_storage : require
#extension GL_AMD_gpu_shader_half_float_fetch : require
layout(binding = 0) uniform f16sampler2D image;
layout(binding = 1) buffer Io { int16_t level; };
layout(location = 0) out ivec2 size;
void main() { size = textureSize(image, int(level)); }
