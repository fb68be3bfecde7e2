#version 100
// flags: --gl
// has: Index 1
#extension GL_EXT_blend_func_extended : require
void main() {
    gl_FragColor = vec4(1);
    gl_SecondaryFragColorEXT = vec4(0.5);
}
