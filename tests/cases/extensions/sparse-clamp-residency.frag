#version 450
// GL_ARB_sparse_texture_clamp alone provides the residency test of its lookups
// has: OpImageSparseTexelsResident
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;
void main()
{
    if (!sparseTexelsResidentARB(sparseTextureClampARB(image, gl_FragCoord.xy, 1.0, color)))
        color = vec4(0.0);
}
