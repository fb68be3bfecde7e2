#version 150
// SPIR-V requires locations, so they need no extension in any version
// has: OpDecorate %position Location 1
// has: OpDecorate %color Location 2
// has: OpMemberDecorate %Varyings 1 Location 6
layout(location = 1) in vec4 position;
layout(location = 2) out vec4 color;
layout(location = 3) out Varyings { vec2 uv; layout(location = 6) float fog; };
void main() { gl_Position = color = position; uv = position.xy; fog = position.z; }
