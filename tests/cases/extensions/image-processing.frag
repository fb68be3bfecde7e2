#version 450
// flags: --target-env=vulkan1.3
// variant: -DLEVEL=1
// has: OpImageBoxFilterQCOM
// has: OpImageBlockMatchSADQCOM
// has: BlockMatchTextureQCOM
// variant: -DLEVEL=2
// has: OpImageBlockMatchWindowSSDQCOM
// has: BlockMatchSamplerQCOM
// variant: -DLEVEL=3
// has: OpImageGatherQCOM
#if LEVEL == 1
#extension GL_QCOM_image_processing : require
#elif LEVEL == 2
#extension GL_QCOM_image_processing2 : require
#else
#extension GL_QCOM_image_processing3 : require
#endif
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform sampler2D target;
layout(binding = 2) uniform sampler2D reference;
layout(location = 0) out vec4 color;
void main() {
    uvec2 texel = uvec2(gl_FragCoord);
#if LEVEL == 1
    color = textureBoxFilterQCOM(image, gl_FragCoord.xy, vec2(2)) +
            textureBlockMatchSADQCOM(target, texel, reference, texel, uvec2(4));
#elif LEVEL == 2
    color = textureBlockMatchWindowSSDQCOM(target, texel, reference, texel, uvec2(4));
#else
    color = textureGather4x1QCOM(image, gl_FragCoord.xy, 1);
#endif
}
