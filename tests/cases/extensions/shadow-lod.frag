#version 450
// has: OpImageSampleDrefExplicitLod .* Lod
// has: OpImageSampleDrefImplicitLod .* Bias
#extension GL_EXT_texture_shadow_lod : require
layout(binding = 0) uniform sampler2DArrayShadow shadows;
layout(location = 0) out float result;
void main() { result = textureLod(shadows, gl_FragCoord, 2) + texture(shadows, gl_FragCoord, 0.5); }
