#version 150
// GL_EXT_gpu_shader4 and GL_EXT_texture_array in Vulkan source
// has: OpImageFetch
// has: OpImageSampleDrefImplicitLod
#extension GL_ARB_shading_language_420pack : require
#extension GL_EXT_gpu_shader4 : require
#extension GL_EXT_texture_array : require
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2) uniform sampler2DArrayShadow depths;
layout(location = 0) out vec4 color;
void main()
{
    unsigned int level = 1u;
    color = texelFetch2D(image, textureSize2D(image, 0) / 4, int(level)) +
            texture2DArrayLod(layers, gl_FragCoord.xyz, 1.0) + shadow2DArray(depths, gl_FragCoord);
}
