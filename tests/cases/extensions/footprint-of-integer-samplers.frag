#version 450
// count: 2 OpImageSampleFootprintNV
#extension GL_NV_shader_texture_footprint : require
layout(binding = 0) uniform isampler2D signed_image;
layout(binding = 1) uniform usampler3D unsigned_volume;
layout(location = 0) out uvec2 mask;
void main()
{
    gl_TextureFootprint2DNV footprint_2d;
    gl_TextureFootprint3DNV footprint_3d;
    textureFootprintNV(signed_image, gl_FragCoord.xy, 1, false, footprint_2d);
    textureFootprintLodNV(unsigned_volume, gl_FragCoord.xyz, 0.0, 1, true, footprint_3d);
    mask = footprint_2d.mask | footprint_3d.mask;
}
