#version 450

layout(set = 1, binding = 0) uniform sampler2D colourMap;
layout(set = 1, binding = 1) uniform sampler2D normalMap;

layout(constant_id = 0) const bool MASKED = false;

layout(location = 0) in vec3 inNormal;
layout(location = 1) in vec2 inUv;
layout(location = 2) in vec3 inToEye;
layout(location = 3) in vec3 inToLight;
layout(location = 4) in vec4 inTangent;
layout(location = 0) out vec4 outColour;

void main()
{
    vec4 colour = texture(colourMap, inUv);
    if (MASKED && colour.a < 0.5)
        discard;

    vec3 n = normalize(inNormal), t = normalize(inTangent.xyz);
    vec3 b = cross(n, t) * inTangent.w;
    n = mat3(t, b, n) * normalize(texture(normalMap, inUv).xyz * 2.0 - vec3(1.0));

    vec3 l = normalize(inToLight), v = normalize(inToEye);
    float diffuse = max(dot(n, l), 0.1);
    float specular = pow(max(dot(reflect(-l, n), v), 0.0), 32.0);
    outColour = vec4(diffuse * colour.rgb + specular, colour.a);
}
