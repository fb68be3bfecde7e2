#version 150
// flags: --gl
// has: OpExecutionMode %main Quads
// has: BuiltIn TessCoord
#extension GL_ARB_tessellation_shader : require
layout(quads) in;
void main() { gl_Position = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_TessCoord.x); }
