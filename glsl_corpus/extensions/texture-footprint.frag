#version 450
// has: OpImageSampleFootprintNV
#extension GL_NV_shader_texture_footprint : require
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out uvec2 mask;
void main() {
    gl_TextureFootprint2DNV footprint;
    mask = textureFootprintNV(picture, uv, 1, false, footprint) ? footprint.mask : footprint.anchor;
}
