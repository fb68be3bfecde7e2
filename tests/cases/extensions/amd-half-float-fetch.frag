#version 450
// flags: --target-env=opengl
// has: OpCapability Float16ImageAMD
// has: OpTypeImage %half
#extension GL_AMD_gpu_shader_half_float : require
#extension GL_AMD_gpu_shader_half_float_fetch : require
layout(binding = 0) uniform f16sampler2D image;
layout(location = 0) out ivec2 size;
void main() { size = textureSize(image, 0); }
