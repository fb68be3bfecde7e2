#version 460
// a ray tracing stage may declare an output, as in glslc, but not access it
// flags: --target-env=vulkan1.2
// variant:
// has: OpEntryPoint ClosestHit
// variant: -DWRITE
// error: 'color' is an output, which a ray tracing shader can't access
#extension GL_EXT_ray_tracing : require
layout(location = 0) out vec4 color;
void main()
{
#ifdef WRITE
    color = vec4(1); // <- error
#endif
}
