#version 330 core

in vec3 position;
in vec3 normal;
in vec2 uv;
in ivec4 joints;
in vec4 weights;

uniform mat4 model;
uniform mat4 viewProjection;
uniform mat4 lightMatrix;
uniform mat4 bones[32];

out vec3 worldPosition;
out vec3 worldNormal;
out vec2 texCoord;
out vec4 shadowCoord;

void main()
{
    mat4 skin = bones[joints.x] * weights.x + bones[joints.y] * weights.y +
                bones[joints.z] * weights.z + bones[joints.w] * weights.w;
    vec4 world = model * skin * vec4(position, 1.0);
    worldPosition = world.xyz;
    worldNormal = mat3(model) * mat3(skin) * normal;
    texCoord = uv;
    shadowCoord = lightMatrix * world;
    gl_Position = viewProjection * world;
}
