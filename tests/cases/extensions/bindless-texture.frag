#version 430
// A handle indexes a runtime array. The index is nonuniform unless the handle is a uniform.
// flags: --gl
// variant:
// has: OpImageSampleImplicitLod
// lacks: RuntimeDescriptorArray
// variant: -DFROM_HANDLE
// has: RuntimeDescriptorArray
// variant: -DTO_HANDLE
// has: RuntimeDescriptorArray
// lacks: NonUniform
// variant: -DBLOCK_MEMBER
// has: RuntimeDescriptorArray
// lacks: NonUniform
// variant: -DBUFFER_MEMBER
// has: SampledImageArrayNonUniformIndexing
// variant: -DINPUT=flat
// has: SampledImageArrayNonUniformIndexing
// variant: -DINPUT=smooth
// error: must be 'flat', because it contains samplers or images
#extension GL_ARB_bindless_texture : require
#if defined FROM_HANDLE
uniform uvec2 handle;
#define image sampler2D(handle)
#elif defined BLOCK_MEMBER
uniform Block { sampler2D image; };
#elif defined BUFFER_MEMBER
readonly buffer Block { sampler2D images[]; };
sampler2D get_same(sampler2D value) { return value; }
#define image get_same(images[int(gl_FragCoord.x)])
#elif defined INPUT
INPUT in sampler2D image;
#else
uniform sampler2D image;
#endif
out vec4 color;
void main() {
    color = texture(image, vec2(0.5));
#ifdef TO_HANDLE
    color.xy += vec2(uvec2(image));
#endif
}
