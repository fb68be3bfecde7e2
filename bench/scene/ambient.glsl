// Indirect light: the sky, reflection probes and lightmaps.
#ifndef AMBIENT_GLSL
#define AMBIENT_GLSL

#include "brdf.glsl"

FRAME_BINDING(8) uniform samplerCubeArray radiance_maps; // layer 0 is the sky
FRAME_BINDING(9) uniform sampler2D brdf_table;
#ifdef LIGHTMAP
FRAME_BINDING(10) uniform sampler2D lightmap;
#endif
#ifdef SCREEN_SPACE_OCCLUSION
FRAME_BINDING(14) uniform sampler2D occlusion_buffer;
#endif

vec3 evaluate_irradiance(vec3 n)
{
    vec3 sum = scene.irradiance[0].rgb + scene.irradiance[1].rgb * n.y +
               scene.irradiance[2].rgb * n.z + scene.irradiance[3].rgb * n.x;
#ifndef LOW_QUALITY
    sum += scene.irradiance[4].rgb * (n.y * n.x) + scene.irradiance[5].rgb * (n.y * n.z) +
           scene.irradiance[6].rgb * (3.0 * n.z * n.z - 1.0) +
           scene.irradiance[7].rgb * (n.z * n.x) + scene.irradiance[8].rgb * (n.x * n.x - n.y * n.y);
#endif
    return max(sum, 0.0);
}

#ifdef REFLECTION_PROBES
struct Probe {
    vec3 center;
    float blend_distance;
    vec3 half_extent;
    float layer;
};
FRAME_BUFFER(11) Probes { Probe probes[]; };
#endif

vec3 sample_radiance(vec3 position, vec3 direction, float roughness)
{
    float lod = roughness * (2.0 - roughness) * (scene.sky_mip_count - 1.0);
    vec4 sum = vec4(0.0);
#ifdef REFLECTION_PROBES
    for (uint i = 0u; i < scene.probe_count && sum.a < 0.99; i++) {
        vec3 local = position - probes[i].center;
        vec3 margin = probes[i].half_extent - abs(local);
        float weight = saturate(min3(margin) / probes[i].blend_distance) * (1.0 - sum.a);
        if (weight <= 0.0)
            continue;
        // Intersects the ray with the probe's box.
        vec3 distances = (sign(direction) * probes[i].half_extent - local) / direction;
        vec3 hit = local + direction * min3(distances);
        sum += vec4(textureLod(radiance_maps, vec4(hit, probes[i].layer), lod).rgb, 1.0) * weight;
    }
#endif
    return sum.rgb + textureLod(radiance_maps, vec4(direction, 0.0), lod).rgb * (1.0 - sum.a);
}

#ifdef TRANSMISSION
FRAME_BINDING(15) uniform sampler2D opaque_color;

vec3 sample_transmission(Surface surface, vec3 view)
{
    vec3 ray = refract(-view, surface.normal, 1.0 / material.refraction_index);
    vec4 clip = camera.view_projection * vec4(surface.position + ray * material.thickness, 1.0);
    float lod = log2(camera.viewport_size.x) * surface.roughness *
                saturate(material.refraction_index * 2.0 - 2.0);
    return textureLod(opaque_color, clip.xy / clip.w * 0.5 + 0.5, lod).rgb;
}
#endif

void add_ambient_light(Surface surface, vec3 view, inout Lighting lighting)
{
    float n_dot_v = max(dot(surface.normal, view), 1e-4);
    float occlusion = surface.occlusion;
#ifdef SCREEN_SPACE_OCCLUSION
    occlusion = min(occlusion, texelFetch(occlusion_buffer, ivec2(gl_FragCoord.xy), 0).r);
#endif
#ifdef LIGHTMAP
    vec2 uv = draw.lightmap_rectangle.xy + in_lightmap_uv * draw.lightmap_rectangle.zw;
    vec4 baked = texture(lightmap, uv);
    lighting.diffuse += baked.rgb * baked.a * 8.0 * occlusion;
#else
    lighting.diffuse += evaluate_irradiance(surface.normal) * occlusion;
#endif

    vec3 normal = surface.normal;
#ifdef ANISOTROPY
    vec3 axis = material.anisotropy >= 0.0 ? surface.bitangent : surface.tangent;
    normal = normalize(mix(normal, cross(cross(axis, view), axis), abs(material.anisotropy)));
#endif
    vec3 reflection = reflect(-view, normal);
    vec2 terms = textureLod(brdf_table, vec2(n_dot_v, surface.roughness), 0.0).rg;
    vec3 specular = sample_radiance(surface.position, reflection, surface.roughness) *
                    (surface.f0 * terms.x + terms.y);
    specular *= square(saturate(1.0 + dot(reflection, surface.geometric_normal)));
#ifdef CLEARCOAT
    vec3 coat = sample_radiance(surface.position, reflect(-view, surface.geometric_normal),
                                material.clearcoat_roughness);
    specular = mix(specular, coat, (0.04 + 0.96 * pow5(1.0 - n_dot_v)) * material.clearcoat);
#endif
    float exponent = exp2(-16.0 * square(surface.roughness) - 1.0);
    lighting.specular += specular * saturate(pow(n_dot_v + occlusion, exponent) - 1.0 + occlusion);
}

#endif
