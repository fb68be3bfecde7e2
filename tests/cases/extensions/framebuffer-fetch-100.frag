#version 100
// flags: --gl
// has: OpCapability InputAttachment
// has: OpImageRead
// variant: -DARM
// variant: -DEXT
// variant: -DNV
#if defined ARM
#extension GL_ARM_shader_framebuffer_fetch : require
#define DESTINATION gl_LastFragColorARM
#elif defined EXT
#extension GL_EXT_shader_framebuffer_fetch : require
#define DESTINATION gl_LastFragData[0]
#else
#extension GL_NV_shader_framebuffer_fetch : require
#define DESTINATION gl_LastFragData[0]
#endif
void main() { gl_FragColor = DESTINATION * 0.5; }
