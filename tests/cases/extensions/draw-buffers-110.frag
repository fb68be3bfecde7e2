#version 110
// flags: --gl
// has: OpAccessChain \S+ %gl_FragData %u?int_1
#extension GL_ARB_draw_buffers : require
#extension GL_ATI_draw_buffers : require
void main() { gl_FragData[1] = vec4(GL_ARB_draw_buffers + GL_ATI_draw_buffers); }
