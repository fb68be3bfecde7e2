#version 310 es
// has: OpDecorate %tint RelaxedPrecision
// has: OpMemberDecorate %U 0 RelaxedPrecision
// lacks: OpDecorate %uv RelaxedPrecision
// has: OpDecorate (%\w+) RelaxedPrecision\s[\s\S]*\s\1 = OpImageSampleImplicitLod
precision mediump float;
layout(binding = 0) uniform lowp sampler2D picture;
layout(binding = 1) uniform U { float gain; highp float scale; };
layout(location = 0) in highp vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 colour;
vec4 amplified(vec4 x) { return x * gain; }
void main() { colour = texture(picture, uv * scale) * amplified(tint); }
