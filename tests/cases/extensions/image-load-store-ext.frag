#version 130
// flags: --gl
// has: R32ui
// count: 2 OpAtomicCompareExchange
// has: BuiltIn HelperInvocation
// has: StorageImageWriteWithoutFormat
// variant: --strict
// variant: -O
#extension GL_EXT_shader_image_load_store : require
layout(size1x32) coherent uniform uimage2D counters;
uniform image2D colors;
void main()
{
    ivec2 position = ivec2(imageAtomicIncWrap(counters, ivec2(0), 7u), imageAtomicDecWrap(counters, ivec2(1), 7u));
    imageStore(colors, position, vec4(1));
}
