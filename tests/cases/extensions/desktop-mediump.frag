#version 450
// has: OpDecorate %color RelaxedPrecision
#extension GL_NV_desktop_lowp_mediump : require
layout(location = 0) out mediump vec4 color;
void main() { color = vec4(GL_NV_desktop_lowp_mediump); }
