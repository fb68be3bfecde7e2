#version 460
// spirv-val allows NonReadable and NonWritable only on an image or an array of images
// flags: --target-env=opengl
// has: OpDecorate %flat_images NonReadable
// lacks: OpDecorate %(targets|sources) Non
layout(binding = 0, r32f) writeonly uniform image2D targets[2][2];
layout(binding = 4, r32f) readonly uniform image2D sources[2][2];
layout(binding = 8, r32f) writeonly uniform image2D flat_images[2];
void store(writeonly image2D image) { imageStore(image, ivec2(0), vec4(1)); }
void main()
{
    imageStore(targets[1][0], ivec2(0), imageLoad(sources[0][1], ivec2(0)));
    store(targets[0][1]);
    store(flat_images[1]);
}
