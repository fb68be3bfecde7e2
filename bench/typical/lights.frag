#version 450

#define LIGHT_COUNT 8
#define AMBIENT 0.05

layout(binding = 0) uniform sampler2D positions;
layout(binding = 1) uniform sampler2D normals;
layout(binding = 2) uniform sampler2D albedos;

struct Light {
    vec3 position;
    float range;
    vec4 colour;
};

layout(binding = 3) uniform Lights {
    Light lights[LIGHT_COUNT];
    vec4 eye;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

float falloff(float range, float span)
{
    return range / (span * span + 1.0);
}

void main()
{
    vec3 position = texture(positions, uv).xyz;
    vec3 normal = normalize(texture(normals, uv).xyz);
    vec4 albedo = texture(albedos, uv); // alpha is the gloss
    vec3 view = normalize(eye.xyz - position);
    vec3 sum = albedo.rgb * AMBIENT;
    for (int i = 0; i < LIGHT_COUNT; i++) {
        vec3 light = lights[i].position - position;
        float strength = falloff(lights[i].range, length(light));
        light = normalize(light);
        float gloss = albedo.a * pow(max(0.0, dot(normal, normalize(light + view))), 16.0);
        sum += lights[i].colour.rgb * strength * (albedo.rgb * max(0.0, dot(normal, light)) + gloss);
    }
    result = vec4(sum, 1.0);
}
