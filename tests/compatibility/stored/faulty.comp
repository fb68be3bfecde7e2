#version 450
#extension GL_EXT_debug_printf : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Io { int zero; float real; int values[4]; };
void main()
{
    values[zero + 4] = 1;
    values[gl_WorkGroupID.x / 8] = 7 / zero;
    real = 1.0 / float(zero);
    if (gl_WorkGroupID.x == 3)
        debugPrintfEXT("%v2f and %lu", vec2(0.5, zero), uint64_t(zero) + 5000000000ul);
}
