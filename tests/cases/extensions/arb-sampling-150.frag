#version 150
// flags: --gl
// has: OpDPdxFine
// has: OpImageGather
// has: OpImageQueryLod
// has: OpImageQuerySamples
// has: OpCapability SampledCubeArray
// has: BuiltIn SampleId
#extension GL_ARB_derivative_control : require
#extension GL_ARB_sample_shading : require
#extension GL_ARB_shader_texture_image_samples : require
#extension GL_ARB_texture_cube_map_array : require
#extension GL_ARB_texture_gather : require
#extension GL_ARB_texture_query_lod : require
uniform sampler2D image;
uniform sampler2DMS multisampled;
uniform samplerCubeArray cubes;
in vec2 coordinate;
out vec4 color;
void main() {
    color = textureGather(image, dFdxFine(coordinate)) + textureQueryLOD(image, coordinate).xyxy;
    color += texture(cubes, vec4(coordinate, textureSamples(multisampled), gl_SampleID));
}
