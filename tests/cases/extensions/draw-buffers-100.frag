#version 100
// flags: --gl
// has: OpAccessChain \S+ %gl_FragData %u?int_3
// variant: -DEXT --gl-api=webgl1
// variant: -DNV
#ifdef EXT
#extension GL_EXT_draw_buffers : require
#else
#extension GL_NV_draw_buffers : require
#endif
void main() {
    gl_FragData[0] = vec4(0);
    gl_FragData[3] = vec4(1);
}
