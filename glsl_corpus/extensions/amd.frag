#version 450
// has: "SPV_AMD_shader_ballot"
// has: "SPV_AMD_shader_trinary_minmax"
// has: "SPV_AMD_gcn_shader"
// has: "SPV_AMD_shader_explicit_vertex_parameter"
// has: OpCapability ImageGatherBiasLodAMD
// has: OpCapability ImageReadWriteLodAMD
// has: OpFragmentMaskFetchAMD
#extension GL_AMD_shader_ballot : require
#extension GL_AMD_shader_trinary_minmax : require
#extension GL_AMD_gcn_shader : require
#extension GL_AMD_shader_explicit_vertex_parameter : require
#extension GL_AMD_texture_gather_bias_lod : require
#extension GL_AMD_shader_image_load_store_lod : require
#extension GL_AMD_shader_fragment_mask : require
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform sampler2DMS multi;
layout(binding = 2, rgba8) uniform image2D levels;
layout(location = 0) __explicitInterpAMD in vec4 corner;
layout(location = 0) out vec4 c;
void main() {
    c = interpolateAtVertexAMD(corner, 1u) + textureGatherLodAMD(picture, gl_BaryCoordSmoothAMD, 1.0);
    c = mid3(c, swizzleInvocationsAMD(c, uvec4(1, 0, 3, 2)), addInvocationsNonUniformAMD(c));
    c += fragmentFetchAMD(multi, ivec2(c), fragmentMaskFetchAMD(multi, ivec2(c)) & 15u);
    c += imageLoadLodAMD(levels, ivec2(cubeFaceCoordAMD(c.xyz)), 2);
}
