// options: printf
// faulty:
#version 450
#include "scene.glsl"
#extension GL_EXT_debug_printf : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 4) in;
void main()
{
    if (gl_LocalInvocationIndex != 3)
        return;
    debugPrintfEXT("größe 100%%"); // note: größe 100%, in invocation (3, 0, 0)
    debugPrintfEXT("%d %04x %.2v3f\n", zero - 4, io[0], vec3(1, 2, 0.5)); // note: -4 000a 1.00, 2.00, 0.50, in invocation (3, 0, 0)
    debugPrintfEXT("%ul %g %u %s", 1ul << 40, 0.125lf, io[0] > 0); // note: 1099511627776 0.125 1 %s, in invocation (3, 0, 0)
}
