#version 100
// flags: --gl
// variant: -DANGLE
// has: BuiltIn DrawIndex
// variant: -DEXT
// has: BuiltIn InstanceIndex
// variant: -DNV
// has: BuiltIn InstanceIndex
#if defined ANGLE
#extension GL_ANGLE_multi_draw : require
#define INDEX gl_DrawID
#elif defined EXT
#extension GL_EXT_draw_instanced : require
#define INDEX gl_InstanceIDEXT
#else
#extension GL_NV_draw_instanced : require
#define INDEX gl_InstanceIDNV
#endif
void main() { gl_Position = vec4(INDEX); }
