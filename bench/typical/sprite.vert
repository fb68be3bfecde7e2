#version 450

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 colour;

layout(push_constant) uniform Screen {
    vec2 scale;
    vec2 offset;
} screen;

out gl_PerVertex {
    vec4 gl_Position;
};

layout(location = 0) out Sprite {
    vec4 colour;
    vec2 uv;
} sprite;

void main()
{
    sprite.colour = vec4(pow(colour.rgb, vec3(2.2)), colour.a);
    sprite.uv = uv;
    gl_Position = vec4(position * screen.scale + screen.offset, 0.0, 1.0);
}
