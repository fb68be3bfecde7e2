#version 450
// has: BuiltIn BaryCoord
// has: PerVertex(KHR|NV)
// has: BuiltIn ShadingRateKHR
// has: BuiltIn FragSizeEXT
// has: BuiltIn FullyCoveredEXT
// has: BuiltIn FragStencilRefEXT
// has: PostDepthCoverage
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_EXT_fragment_shading_rate : require
#extension GL_EXT_fragment_invocation_density : require
#extension GL_NV_conservative_raster_underestimation : require
#extension GL_ARB_shader_stencil_export : require
#extension GL_ARB_post_depth_coverage : require
layout(post_depth_coverage) in;
layout(location = 0) pervertexEXT in vec3 corners[];
layout(location = 0) out vec3 colour;
void main() {
    colour = mat3(corners[0], corners[1], corners[2]) * gl_BaryCoordEXT;
    gl_FragStencilRefARB = gl_FragFullyCoveredNV ? gl_ShadingRateEXT : gl_FragSizeEXT.x;
}
