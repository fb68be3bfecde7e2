#version 460
// a cast binds as a unary operator does, and an overload keeps the sign
// flags: --target-env=vulkan1.3
// expect: v[32] = 6 3 2 44
// has: PeelCount 1
#extension GL_NV_explicit_typecast : require
#extension GL_NV_gpu_shader5 : require
#extension GL_EXT_control_flow_attributes2 : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
int which(int x) { return 1; }
int which(uint x) { return 2; }
void main()
{
    v[32] = (int)3.5 * v[2];
    v[33] = ((ivec2)(1.0, 3.0)).x;
    v[34] = which((uint8_t)v[1]);
    [[peel_count(1)]] for (int i = 0; i < v[1]; i++)
        v[35] = (int8_t)(v[100] * 3);
}
