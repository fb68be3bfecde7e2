#version 450
// Metallic-roughness shading with punctual lights, image-based lighting and a clear coat.

layout(constant_id = 0) const bool HAS_NORMAL_MAP = true;
layout(constant_id = 1) const bool HAS_CLEAR_COAT = true;

const float PI = 3.14159265358979;
const float MIN_ROUGHNESS = 0.045;
const int MAX_LIGHTS = 16;
const uint LIGHT_DIRECTIONAL = 0u;
const uint LIGHT_POINT = 1u;
const uint LIGHT_SPOT = 2u;

struct Light {
    vec3 position;
    float range;
    vec3 direction;
    uint kind;
    vec3 colour;
    float intensity;
    vec2 cone; // scale and offset applied to the cosine
};

layout(set = 0, binding = 0, std140) uniform Scene {
    mat4 view;
    vec3 eye;
    float environment_levels;
    vec4 irradiance[9];
    int light_count;
    Light lights[MAX_LIGHTS];
} scene;
layout(set = 0, binding = 1) uniform samplerCube environment;
layout(set = 0, binding = 2) uniform sampler2D brdf_table;

layout(set = 1, binding = 0, std140) uniform Material {
    vec4 base_colour;
    vec3 emission;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    float coat;
    float coat_roughness;
    bool double_sided;
} material;
layout(set = 1, binding = 1) uniform sampler2D base_colour_map;
layout(set = 1, binding = 2) uniform sampler2D normal_map;
layout(set = 1, binding = 3) uniform sampler2D packed_map; // occlusion, roughness, metallic
layout(set = 1, binding = 4) uniform sampler2D emission_map;

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec4 world_tangent;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec4 vertex_colour;

layout(location = 0) out vec4 frag_colour;

struct Surface {
    vec3 normal;
    vec3 coat_normal;
    vec3 to_eye;
    vec3 diffuse;
    vec3 reflectance;
    float alpha;
    float n_dot_v;
};

float saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}

float distribution(float n_dot_h, float alpha)
{
    float alpha2 = alpha * alpha;
    float d = n_dot_h * n_dot_h * (alpha2 - 1.0) + 1.0;
    return alpha2 / (PI * d * d);
}

float visibility(float n_dot_v, float n_dot_l, float alpha)
{
    float alpha2 = alpha * alpha;
    float from_view = n_dot_l * sqrt(n_dot_v * n_dot_v * (1.0 - alpha2) + alpha2);
    float from_light = n_dot_v * sqrt(n_dot_l * n_dot_l * (1.0 - alpha2) + alpha2);
    return 0.5 / max(from_view + from_light, 1e-5);
}

vec3 fresnel(vec3 reflectance, float cosine)
{
    return reflectance + (1.0 - reflectance) * pow(1.0 - cosine, 5.0);
}

// Widens the lobe where the normal changes quickly across the screen.
float filtered_alpha(vec3 normal, float roughness)
{
    vec3 dx = dFdx(normal);
    vec3 dy = dFdy(normal);
    float variance = 0.15 * (dot(dx, dx) + dot(dy, dy));
    float alpha = roughness * roughness;
    return sqrt(saturate(alpha * alpha + min(2.0 * variance, 0.25)));
}

vec3 mapped_normal(vec3 normal)
{
    if (!HAS_NORMAL_MAP)
        return normal;
    vec3 tangent = normalize(world_tangent.xyz - normal * dot(normal, world_tangent.xyz));
    vec3 bitangent = cross(normal, tangent) * world_tangent.w;
    vec3 local = texture(normal_map, uv).xyz * 2.0 - 1.0;
    local.xy *= material.normal_scale;
    return normalize(mat3(tangent, bitangent, normal) * local);
}

vec3 incoming(Light light, out vec3 to_light)
{
    vec3 radiance = light.colour * light.intensity;
    if (light.kind == LIGHT_DIRECTIONAL) {
        to_light = -light.direction;
        return radiance;
    }
    vec3 offset = light.position - world_position;
    float distance2 = max(dot(offset, offset), 1e-4);
    to_light = offset * inversesqrt(distance2);
    float ratio = distance2 / (light.range * light.range);
    float window = saturate(1.0 - ratio * ratio);
    radiance *= window * window / distance2;
    if (light.kind == LIGHT_SPOT) {
        float cone = saturate(dot(-to_light, light.direction) * light.cone.x + light.cone.y);
        radiance *= cone * cone;
    }
    return radiance;
}

vec3 direct(Surface surface, vec3 to_light)
{
    vec3 halfway = normalize(to_light + surface.to_eye);
    float n_dot_l = saturate(dot(surface.normal, to_light));
    float n_dot_h = saturate(dot(surface.normal, halfway));
    float l_dot_h = saturate(dot(to_light, halfway));

    vec3 f = fresnel(surface.reflectance, l_dot_h);
    vec3 specular = f * distribution(n_dot_h, surface.alpha) *
                    visibility(surface.n_dot_v, n_dot_l, surface.alpha);
    vec3 colour = (1.0 - f) * surface.diffuse / PI + specular;

    if (HAS_CLEAR_COAT && material.coat > 0.0) {
        float alpha = max(material.coat_roughness * material.coat_roughness, 0.002);
        float coat_f = fresnel(vec3(0.04), l_dot_h).x * material.coat;
        float lobe = distribution(saturate(dot(surface.coat_normal, halfway)), alpha);
        colour = colour * (1.0 - coat_f) + lobe * coat_f * 0.25 / max(l_dot_h * l_dot_h, 1e-3);
    }
    return colour * n_dot_l;
}

vec3 irradiance(vec3 n)
{
    vec4 sum = scene.irradiance[0] + scene.irradiance[1] * n.y + scene.irradiance[2] * n.z +
               scene.irradiance[3] * n.x + scene.irradiance[4] * (n.x * n.y) +
               scene.irradiance[5] * (n.y * n.z) + scene.irradiance[6] * (3.0 * n.z * n.z - 1.0) +
               scene.irradiance[7] * (n.x * n.z) + scene.irradiance[8] * (n.x * n.x - n.y * n.y);
    return max(sum.rgb, 0.0);
}

vec3 ambient(Surface surface, float roughness, float occlusion)
{
    vec3 reflected = reflect(-surface.to_eye, surface.normal);
    vec3 radiance = textureLod(environment, reflected, roughness * scene.environment_levels).rgb;
    vec2 terms = textureLod(brdf_table, vec2(surface.n_dot_v, roughness), 0.0).rg;
    vec3 specular = radiance * (surface.reflectance * terms.x + terms.y);
    float horizon = min(1.0 + dot(reflected, surface.coat_normal), 1.0);
    return (surface.diffuse * irradiance(surface.normal) + specular * horizon * horizon) * occlusion;
}

void main()
{
    vec4 base = texture(base_colour_map, uv) * material.base_colour * vertex_colour;
    vec3 packed_values = texture(packed_map, uv).rgb;
    vec3 emission = texture(emission_map, uv).rgb * material.emission;
    float occlusion = mix(1.0, packed_values.r, material.occlusion_strength);
    float roughness = clamp(packed_values.g * material.roughness, MIN_ROUGHNESS, 1.0);
    float metallic = packed_values.b * material.metallic;

    Surface surface;
    surface.coat_normal = normalize(world_normal);
    if (material.double_sided && !gl_FrontFacing)
        surface.coat_normal = -surface.coat_normal;
    surface.normal = mapped_normal(surface.coat_normal);
    surface.to_eye = normalize(scene.eye - world_position);
    surface.diffuse = base.rgb * (1.0 - metallic);
    surface.reflectance = mix(vec3(0.04), base.rgb, metallic);
    surface.alpha = filtered_alpha(surface.normal, roughness);
    surface.n_dot_v = abs(dot(surface.normal, surface.to_eye)) + 1e-5;

    if (base.a < material.alpha_cutoff)
        discard;

    vec3 colour = emission + ambient(surface, roughness, occlusion);
    for (int i = 0; i < min(scene.light_count, MAX_LIGHTS); i++) {
        vec3 to_light;
        vec3 radiance = incoming(scene.lights[i], to_light);
        if (dot(surface.normal, to_light) <= 0.0)
            continue;
        colour += radiance * direct(surface, to_light);
    }
    frag_colour = vec4(colour, base.a);
}
