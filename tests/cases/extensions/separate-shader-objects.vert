#version 330
// flags: --gl
// has: OpDecorate %tint Location 3
#extension GL_ARB_separate_shader_objects : require
out gl_PerVertex { vec4 gl_Position; };
layout(location = 3) out vec4 tint;
void main() { gl_Position = tint = vec4(1); }
