#version 450
// lookups with arguments after the gradients, which replace the bias
// flags: --gl --gl-nonseamless-cube-maps
// lacks: OpTypeImage \S+ Cube|Bias|ImplicitLod
// has: OpImageSparseSampleExplicitLod .* Grad\|MinLod
// has: OpImageQueryLod
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
#extension GL_EXT_texture_shadow_lod : require
uniform isamplerCube integers;
uniform samplerCubeArrayShadow shadows[2];
in vec4 direction;
out vec4 color;
void main()
{
    ivec4 texel;
    int code = sparseTextureClampARB(integers, direction.xyz, 1.0, texel, direction.w);
    color = vec4(texel + code + textureQueryLevels(integers));
    color.x += texture(shadows[0], direction, 0.5, 1.0) + textureLod(shadows[1], direction, 0.5, 1.0);
    color.yz += textureQueryLod(shadows[1], direction.xyz);
    color += textureGather(shadows[0], direction, 0.5);
}
