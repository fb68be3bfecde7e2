#version 450

layout(binding = 0) uniform Settings {
    float radius;
    float strength;
    int horizontal;
} settings;
layout(binding = 1) uniform sampler2D source;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main()
{
    const float weights[5] = float[](0.2734, 0.2188, 0.1094, 0.0313, 0.0039);
    vec2 texel = settings.radius / vec2(textureSize(source, 0));
    vec2 stride = settings.horizontal == 1 ? vec2(texel.x, 0.0) : vec2(0.0, texel.y);
    vec3 sum = texture(source, uv).rgb * weights[0];
    for (int i = 1; i < 5; ++i) {
        sum += texture(source, uv + stride * i).rgb * weights[i] * settings.strength;
        sum += texture(source, uv - stride * i).rgb * weights[i] * settings.strength;
    }
    colour = vec4(sum, 1.0);
}
