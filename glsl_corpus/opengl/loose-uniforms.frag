#version 450
// flags: --target-env=opengl
// has: OpDecorate %tint Location 2
// has: OpVariable \S+ UniformConstant %\w+
// has: OriginLowerLeft
// has: PixelCenterInteger
// has: OpCapability SampledRect
layout(pixel_center_integer) in vec4 gl_FragCoord;
layout(location = 2) uniform vec4 tint = vec4(1.0);
layout(location = 3) uniform mat2 warps[2];
layout(binding = 0) uniform sampler2DRect picture;
layout(location = 0) out vec4 colour;
void main() { colour = tint * texture(picture, warps[1] * gl_FragCoord.xy); }
