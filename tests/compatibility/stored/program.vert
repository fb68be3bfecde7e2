#version 430
in vec4 position;
uniform mat3x4 bones[2];
layout(row_major, binding = 2) uniform Camera { mat4 view; };
out vec2 uv;
void main()
{
    uv = bones[1][0].xy;
    gl_Position = view * position;
}
