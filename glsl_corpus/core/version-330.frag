#version 330 core
// flags: -fauto-map-locations -fauto-bind-uniforms
uniform sampler2D first, second;
in vec2 uv;
flat in int which;
layout(location = 0) out vec4 colour;
void main() { colour = mix(texture(first, uv), texture(second, uv), float(which)); }
