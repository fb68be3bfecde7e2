#version 450
// has: OpImageSparseSampleImplicitLod .* MinLod
// has: OpImageSparseDrefGather
// has: OpImageSparseRead
// has: OpImageSparseTexelsResident
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(binding = 2, rgba8) uniform image2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
    vec4 lit, stored;
    int code = sparseTextureClampARB(picture, uv, 2.0, colour);
    code |= sparseTextureGatherARB(shadow, uv, 0.5, lit) | sparseImageLoadARB(image, ivec2(uv), stored);
    colour = sparseTexelsResidentARB(code) ? colour * lit + stored : textureClampARB(picture, uv, 4.0);
}
