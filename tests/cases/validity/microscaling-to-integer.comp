#version 450
// an OCP microscaling type converts to an integer through a float
// flags: --target-env=vulkan1.3
// has: OpFConvert %float
// has: OpConvertFToS %int
// has: OpConvertFToU %v2uint
#extension GL_EXT_float_e3m2 : require
layout(binding = 0) buffer Io { int scalar; uvec2 vector; };
void main()
{
    floate3m2_t value = floate3m2_t(3.0);
    fe3m2vec2 pair = fe3m2vec2(2.0);
    scalar = int(value);
    vector = uvec2(pair);
}
