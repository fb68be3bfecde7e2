#version 310 es
// has: OpCapability SampledCubeArray
// has: BuiltIn SampleId
#extension GL_ANDROID_extension_pack_es31a : require
layout(binding = 0) uniform mediump samplerCubeArray cubes;
layout(location = 0) out mediump vec4 color;
void main() { color = texture(cubes, vec4(1, 0, 0, gl_SampleID)); }
