#version 450
// flags: --target-env=vulkan1.2
// has: OpCapability RuntimeDescriptorArray
// has: OpCapability UniformBufferArrayNonUniformIndexing
// has: OpCapability StorageImageArrayNonUniformIndexing
// has: OpDecorate (%\w+) NonUniform\s[\s\S]*OpImageSampleImplicitLod %\w+ \1\s
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 1) uniform sampler linear;
layout(set = 1, binding = 0) uniform Material { vec4 tint; } materials[];
layout(set = 2, binding = 0, rgba8) uniform image2D images[];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int id;
layout(location = 0) out vec4 colour;
void main() {
    nonuniformEXT int index = id;
    colour = texture(nonuniformEXT(sampler2D(textures[index], linear)), uv) * materials[index].tint;
    imageStore(images[nonuniformEXT(id + 1)], textureSize(textures[index], 0), colour);
}
