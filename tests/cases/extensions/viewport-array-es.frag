#version 320 es
// flags: --gl
// has: BuiltIn ViewportIndex
#extension GL_OES_viewport_array : require
layout(location = 0) out highp int result;
void main() { result = gl_ViewportIndex; }
