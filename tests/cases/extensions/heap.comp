// flags: --target-env=vulkan1.3
// variant:
// variant: -O
// variant: -gV
// variant: --robust
// variant: --check=all --check-buffer=7,99
// has: OpBufferPointerEXT
// has: BuiltIn SamplerHeapEXT
// lacks: %images DescriptorSet
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(descriptor_heap) uniform texture2D images[];
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap) buffer Results { uint which; vec4 colors[]; } results[];

vec4 fetch(texture2D image, sampler how) { return textureLod(sampler2D(image, how), vec2(0), 0); }

void main()
{
    uint i = results[0].which;
    results[i].colors[i] = fetch(images[i], samplers[1]) + fetch(images[2], samplers[i]);
}
