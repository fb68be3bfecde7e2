#version 330 core

struct Light {
    vec3 position;
    vec3 color;
    float range;
};

in vec3 worldPosition;
in vec3 worldNormal;
in vec2 texCoord;
in vec4 shadowCoord;

uniform Light lights[4];
uniform int lightCount;
uniform vec3 eyePosition;
uniform vec3 ambient;
uniform float shininess;
uniform sampler2D diffuseMap;
uniform sampler2DShadow shadowMap;

out vec4 fragColor;

void main()
{
    vec4 albedo = texture(diffuseMap, texCoord);
    if (albedo.a < 0.1)
        discard;
    vec3 normal = normalize(worldNormal);
    vec3 toEye = normalize(eyePosition - worldPosition);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < lightCount; i++) {
        vec3 offset = lights[i].position - worldPosition;
        vec3 toLight = normalize(offset);
        float falloff = max(1.0 - length(offset) / lights[i].range, 0.0);
        float specular = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), shininess);
        sum += lights[i].color * falloff * (albedo.rgb * max(dot(normal, toLight), 0.0) + specular);
    }
    fragColor = vec4(albedo.rgb * ambient + sum * textureProj(shadowMap, shadowCoord), albedo.a);
}
