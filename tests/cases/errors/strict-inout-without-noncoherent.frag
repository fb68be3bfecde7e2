#version 300 es
// flags: --gl
// variant: -w
// variant: --strict --gl-api=es
// error: requires layout\(noncoherent\)
#extension GL_EXT_shader_framebuffer_fetch_non_coherent : require
inout highp vec4 color; // <- error
void main() { color *= 0.5; }
