#version 450
// has: OpCapability Sampled1D
// has: OpCapability SampledCubeArray
// has: OpCapability SampledBuffer
// has: OpCapability ImageQuery
// has: OpImageSampleProjImplicitLod .* Bias\|ConstOffset
// has: OpImageSampleExplicitLod .* Grad\|ConstOffset
// has: OpImageFetch .* Sample
// has: OpImageGather .* ConstOffsets
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler2D plane;
layout(binding = 2) uniform isampler3D volume;
layout(binding = 3) uniform samplerCube cube;
layout(binding = 4) uniform usampler1DArray lines;
layout(binding = 5) uniform sampler2DArray planes;
layout(binding = 6) uniform samplerCubeArray cubes;
layout(binding = 7) uniform samplerBuffer texels;
layout(binding = 8) uniform sampler2DMS multi;
layout(binding = 9) uniform sampler2DMSArray multis;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
const ivec2 offsets[4] = ivec2[](ivec2(0), ivec2(1, 0), ivec2(0, 1), ivec2(-1));
void main() {
    ivec3 i = ivec3(p);
    c = texture(line, p.x) + textureProj(line, p) + texture(cube, p.xyz, 1.0) + texture(cubes, p);
    c += textureProjOffset(plane, p, ivec2(1), p.z) + textureLodOffset(planes, p.xyz, p.w, ivec2(2));
    c += textureGradOffset(volume, p.xyz, p.yzw, p.zwx, ivec3(1)) + textureProjGrad(plane, p.xyz, p.xy, p.zw);
    c += texelFetch(lines, i.xy, i.z) + texelFetch(texels, i.x) + texelFetch(multi, i.xy, 1) + texelFetch(multis, i, 2);
    c += textureGather(cube, p.xyz, 2) + textureGatherOffset(plane, p.xy, i.xy) + textureGatherOffsets(planes, p.xyz, offsets);
    c.xy += textureQueryLod(plane, p.xy) + textureSize(multi) + textureSize(cubes, 1).xz;
    c.z += textureQueryLevels(volume) + textureSamples(multis) + textureSize(texels);
}
