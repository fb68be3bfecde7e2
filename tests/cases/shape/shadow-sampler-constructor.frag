#version 450
// a shadow sampler that is constructed from a texture has a depth image type
// has: OpTypeImage %float 2D 1
layout(binding = 0) uniform texture2D depth;
layout(binding = 1) uniform samplerShadow comparison;
layout(location = 0) out float color;
void main() { color = texture(sampler2DShadow(depth, comparison), vec3(0.5)) * float(textureSize(sampler2DShadow(depth, comparison), 0).x); }
