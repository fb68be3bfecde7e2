#version 450
// variant: -DRECTANGLE
// error: does not support rectangle textures
// variant: -DRECTANGLE --target-env=opengl
// variant: -DGRID
// error: does not support arrays of arrays of descriptors
// variant: -DREFERENCE --target-env=vulkan1.2
// error: cannot pass the reference 'address'
// variant: -DHALF
// error: does not support images of 16-bit texels
#extension GL_AMD_gpu_shader_half_float_fetch : require
#ifdef RECTANGLE
layout(binding = 0) uniform sampler2DRect picture;
#elif defined(GRID)
layout(binding = 0) uniform sampler2D pictures[2][3];
#elif defined(HALF)
layout(binding = 0) uniform f16sampler2D picture;
#else
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Cell { int value; };
layout(location = 0) flat in Cell address;
#endif
void main() {}
