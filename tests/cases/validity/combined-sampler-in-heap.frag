#version 460
// a descriptor heap has no combined image samplers
// flags: --target-env=vulkan1.3 -fauto-combined-image-sampler
// error: 'textures' is in a descriptor heap
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap) uniform texture2D textures[]; // <- error
layout(descriptor_heap) uniform sampler samplers[];
layout(location = 0) out vec4 color;
void main() { color = texture(sampler2D(textures[1], samplers[0]), vec2(0)); }
