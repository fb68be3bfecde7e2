#version 460
// a device that lacks a feature gets the decoration that does without it
// flags: --target-env=vulkan1.1
// variant:
// count: 1 NonWritable|NonReadable
// variant: --device-lacks=fragmentStoresAndAtomics
// has: OpMemberDecorate %B 0 NonWritable
// count: 1 OpMemberDecorate %B 1 NonWritable
// count: 1 OpDecorate %picture NonWritable
// lacks: NonReadable
// variant: --device-lacks=shaderStorageImageReadWithoutFormat
// has: OpDecorate %picture NonReadable
// count: 1 NonWritable
#extension GL_EXT_shader_image_load_formatted : require
layout(binding = 0) buffer B { vec4 a; readonly vec4 b; };
layout(binding = 1) uniform image2D picture;
layout(location = 0) out vec4 color;
void main() { color = a + b + imageSize(picture).x; }
