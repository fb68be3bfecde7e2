#version 450
// flags: --gl --strict -g
// has: OpString "generated.glsl"
#extension GL_GOOGLE_cpp_style_line_directive : require
layout(local_size_x = 1) in;
layout(binding = 0, std430) buffer Io { int v[64]; };
#line 700 "generated.glsl"
void main() { v[0] = __LINE__; }
