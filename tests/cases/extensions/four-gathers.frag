// has: OpImageGather
// lacks: ConstOffsets
#version 460
#extension GL_NV_gpu_shader5 : require
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform Taps { ivec2 offsets[4]; };
layout(location = 0) out vec4 color;

void main() { color = textureGatherOffsets(image, gl_FragCoord.xy, offsets); }
