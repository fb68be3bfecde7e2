#version 310 es
// has: BuiltIn SampleId
// has: InterpolateAtSample
// has: OpTypeImage %float 2D 0 1 1
// has: OpAtomicIAdd
// has: OpDecorate %coordinate NoPerspective
#extension GL_NV_shader_noperspective_interpolation : require
#extension GL_OES_sample_variables : require
#extension GL_OES_shader_image_atomic : require
#extension GL_OES_shader_multisample_interpolation : require
#extension GL_OES_texture_storage_multisample_2d_array : require
precision highp float;
layout(binding = 0) uniform highp sampler2DMSArray layers;
layout(binding = 1, r32i) uniform highp iimage2D counters;
layout(location = 0) noperspective in vec2 coordinate;
layout(location = 0) out vec4 color;
void main() {
    ivec2 texel = ivec2(interpolateAtSample(coordinate, gl_SampleID));
    color = texelFetch(layers, ivec3(texel, imageAtomicAdd(counters, texel, 1)), gl_SampleID);
}
