#version 450
// has: OpImageSampleDrefImplicitLod
// has: OpImageSampleProjDrefExplicitLod
// has: OpImageDrefGather
layout(binding = 0) uniform sampler1DShadow line;
layout(binding = 1) uniform sampler2DShadow plane;
layout(binding = 2) uniform samplerCubeShadow cube;
layout(binding = 3) uniform sampler1DArrayShadow lines;
layout(binding = 4) uniform sampler2DArrayShadow planes;
layout(binding = 5) uniform samplerCubeArrayShadow cubes;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
void main() {
    c = textureGather(plane, p.xy, p.z) + textureGatherOffset(planes, p.xyz, p.w, ivec2(1));
    c += texture(line, p.xyz) + textureProj(line, p) + textureProjLod(plane, p, 1.0);
    c += texture(cube, p, 0.5) + textureLod(lines, p.xyz, 0.0) + texture(planes, p) + texture(cubes, p, p.x);
}
