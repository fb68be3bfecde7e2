#version 140
// flags: --gl
// has: Offset 32
// has: OpDecorate %color Location 2
// has: OpDecorate %tint Location 3
// has: OpImageFetch
#extension GL_ARB_enhanced_layouts : require
#extension GL_ARB_explicit_attrib_location : require
#extension GL_ARB_explicit_uniform_location : require
#extension GL_ARB_separate_shader_objects : require
#extension GL_ARB_shading_language_420pack : require
#extension GL_ARB_texture_multisample : require
layout(std140, binding = 1) uniform Block { layout(offset = 32) vec4 bias; };
layout(location = 5) uniform float scale;
uniform sampler2DMS multisampled;
layout(location = 3) in vec4 tint;
layout(location = 2) out vec4 color;
void main() {
    vec2 pair = {scale, 1.0};
    color = tint * pair.xyxy + bias + texelFetch(multisampled, ivec2(0), 1);
}
