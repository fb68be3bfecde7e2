#version 310 es
// flags: --gl
// has: OpCapability StorageImageExtendedFormats
// has: OpTypeImage .* Rg16f
#extension GL_NV_image_formats : require
layout(local_size_x = 1) in;
layout(binding = 0, rg16f) writeonly uniform highp image2D image;
void main() { imageStore(image, ivec2(0), vec4(1)); }
