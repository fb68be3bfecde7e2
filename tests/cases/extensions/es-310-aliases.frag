#version 310 es
// has: OpCapability SampledBuffer
// has: OpCapability SampledCubeArray
// has: Fma
// has: OpDecorate %Inputs Block
// variant: -DEXT
// variant: -DOES
#ifdef EXT
#extension GL_EXT_gpu_shader5 : require
#extension GL_EXT_shader_io_blocks : require
#extension GL_EXT_texture_buffer : require
#extension GL_EXT_texture_cube_map_array : require
#else
#extension GL_OES_gpu_shader5 : require
#extension GL_OES_shader_io_blocks : require
#extension GL_OES_texture_buffer : require
#extension GL_OES_texture_cube_map_array : require
#endif
precision highp float;
layout(binding = 0) uniform highp samplerBuffer texels;
layout(binding = 1) uniform highp samplerCubeArray cubes;
layout(location = 0) in Inputs { vec4 direction; };
layout(location = 0) out vec4 color;
void main() { color = fma(texelFetch(texels, 1), texture(cubes, direction), direction); }
