#version 450
// flags: --target-env=vulkan1.3
// has: OpImageSampleImplicitLod .* Offset
// lacks: ConstOffset
#extension GL_EXT_texture_offset_non_const : require
layout(binding = 0) uniform sampler2D image;
layout(location = 0) flat in ivec2 offset;
layout(location = 0) out vec4 color;
void main() { color = textureOffset(image, gl_FragCoord.xy, offset); }
