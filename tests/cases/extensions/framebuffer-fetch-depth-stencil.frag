#version 310 es
// flags: --gl
// variant: --strict
// has: OpDecorate %glspv_attachment_8 InputAttachmentIndex 8
// has: OpDecorate %glspv_attachment_9 InputAttachmentIndex 9
// has: OpImageRead %v4float
// has: OpImageRead %v4uint
// variant: -DEARLY
// error: 'early_fragment_tests' can't read gl_LastFragDepthARM
#extension GL_ARM_shader_framebuffer_fetch_depth_stencil : require
#ifdef EARLY
layout(early_fragment_tests) in;
#endif
highp int gl_LastFragStencilARM;
out highp vec2 result;
void main() { result = vec2(gl_LastFragDepthARM, gl_LastFragStencilARM); }
