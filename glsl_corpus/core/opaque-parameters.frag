#version 450
// Arrays and elements of samplers, textures and subpass inputs pass through two calls.
// has: InputAttachmentIndex 1
// has: OpCapability InputAttachment
layout(binding = 0) uniform sampler2D pictures[3];
layout(binding = 1) uniform texture2D bare[2];
layout(binding = 2) uniform sampler linear;
layout(binding = 3, input_attachment_index = 0) uniform subpassInput previous;
layout(binding = 4, input_attachment_index = 1) uniform isubpassInputMS samples;
layout(push_constant) uniform P { int which; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
vec4 one(sampler2D picture) { return texture(picture, uv); }
vec4 any_of(sampler2D list[3]) { return one(list[which]); }
vec4 joined(texture2D from, sampler by) { return texture(sampler2D(from, by), uv); }
vec4 earlier(subpassInput from) { return subpassLoad(from); }
void main() {
    colour = any_of(pictures) + joined(bare[which], linear) + earlier(previous) + subpassLoad(samples, 1);
}
