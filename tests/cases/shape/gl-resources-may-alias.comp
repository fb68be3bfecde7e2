#version 430
// GL's buffers and images may overlap unless they are `restrict` (GLSL 4.60, 4.10).
// variant: --gl
// has: OpDecorate %plain Aliased
// has: OpDecorate %partly Aliased
// has: OpDecorate %image Aliased
// count: 3 Aliased
// variant: --target-env=vulkan1.0
// lacks: Aliased
layout(local_size_x = 1) in;
layout(binding = 0) buffer Plain { int a; } plain;
layout(binding = 1) buffer Partly { restrict int a; int b; } partly;
layout(binding = 2) restrict buffer Restricted { int a; } restricted;
layout(binding = 3) buffer Members { restrict int a; } members;
layout(binding = 4, r32i) uniform iimage1D image;
layout(binding = 5, r32i) restrict uniform iimage1D restricted_image;
void main()
{
    plain.a = partly.b + restricted.a + members.a;
    imageStore(image, 0, imageLoad(restricted_image, 0));
}
