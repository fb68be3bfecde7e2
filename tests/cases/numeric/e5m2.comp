#version 460
// conversions of numbers that fit exactly, since a device may round either way
// flags: --target-env=vulkan1.3
// expect: v[32] = 66 72 74 3 8 12 57344
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
void main()
{
    v[32] = int(floate5m2BitsToUintEXT(floate5m2_t(3.0 * v[1])));
    v[35] = int(floate5m2_t(3.0 * v[1]));
    v[33] = int(floate5m2BitsToUintEXT(floate5m2_t(8.0 * v[1])));
    v[36] = int(floate5m2_t(8.0 * v[1]));
    v[34] = int(floate5m2BitsToUintEXT(floate5m2_t(12.0 * v[1])));
    v[37] = int(floate5m2_t(12.0 * v[1]));
    floate5m2_t most;
    saturatedConvertEXT(most, 1e6 * v[1]);
    v[38] = int(float(most));
}
