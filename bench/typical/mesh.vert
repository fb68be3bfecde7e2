#version 450

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inUv;
layout(location = 3) in vec4 inTangent;

layout(set = 0, binding = 0) uniform Scene {
    mat4 projection;
    mat4 view;
    vec4 lightPosition;
    vec4 eyePosition;
} scene;

layout(push_constant) uniform Object {
    mat4 model;
} object;

layout(location = 0) out vec3 outNormal;
layout(location = 1) out vec2 outUv;
layout(location = 2) out vec3 outToEye;
layout(location = 3) out vec3 outToLight;
layout(location = 4) out vec4 outTangent;

void main()
{
    vec4 world = object.model * vec4(inPosition, 1.0);
    gl_Position = scene.projection * scene.view * world;
    outNormal = mat3(object.model) * inNormal;
    outTangent = vec4(mat3(object.model) * inTangent.xyz, inTangent.w);
    outUv = inUv;
    outToLight = scene.lightPosition.xyz - world.xyz;
    outToEye = scene.eyePosition.xyz - world.xyz;
}
