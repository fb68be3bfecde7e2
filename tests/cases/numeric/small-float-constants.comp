#version 460
// constants fold, so that no device needs the types
// flags: --target-env=vulkan1.3
// expect: v[32] = 17282 74 252 126 127 1 241 95 16 130 -96
// lacks: OpTypeFloat
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e3m2 : require
#extension GL_EXT_float_e2m3 : require
#extension GL_EXT_float_ue8m0 : require
#extension GL_EXT_float_mxint8 : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main()
{
    v[32] = int(bfloat16BitsToUintEXT(bfloat16_t(259.0)));
    v[33] = int(floate5m2BitsToUintEXT(floate5m2_t(11.0)));
    v[34] = int(floate5m2BitsToUintEXT(floate5m2_t(-1e6)));
    v[35] = int(floate4m3BitsToUintEXT(floate4m3_t(464.0)));
    v[36] = int(floate4m3BitsToUintEXT(floate4m3_t(465.0)));
    v[37] = int(floate4m3BitsToUintEXT(floate4m3_t(0.001953125)));
    v[38] = int(packFloat2xfe2m1EXT(fe2m1vec2(0.5fe2m1, -100.0)));
    v[39] = int(packFloat4xfe3m2EXT(fe3m2vec4(28.0, 0.0625, 0, 0)).x);
    v[40] = int(float(floate2m3_t(2.125)) * 8);
    v[41] = int(floatue8m0BitsToUintEXT(12.0fue8m0));
    v[42] = int(floatmxint8BitsToIntEXT(floatmxint8_t(-1.5)));
}
