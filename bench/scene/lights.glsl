// Directional, point and spot lights.
#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

#include "brdf.glsl"
#include "shadows.glsl"

FRAME_BUFFER(4) Lights { LocalLight lights[]; };
#ifdef LIGHT_COOKIES
FRAME_BINDING(5) uniform sampler2D cookie_atlas;
#endif

#ifdef CLUSTERED_LIGHTS
FRAME_BUFFER(6) ClusterRanges { uint cluster_ranges[]; }; // 24 bits of offset, 8 of count
FRAME_BUFFER(7) ClusterIndices { uint cluster_indices[]; };

uvec2 find_cluster_range(vec2 pixel, float view_depth)
{
    float slice = log2(view_depth / camera.near_plane) / log2(camera.far_plane / camera.near_plane);
    vec3 position = saturate(vec3(pixel / camera.viewport_size, slice));
    uvec3 cell = min(uvec3(position * vec3(scene.cluster_counts)), scene.cluster_counts - 1u);
    uint range = cluster_ranges[(cell.z * scene.cluster_counts.y + cell.y) * scene.cluster_counts.x +
                                cell.x];
    return uvec2(range >> 8, (range >> 8) + (range & 0xffu));
}
#endif

void add_sun_light(SunLight sun, Surface surface, vec3 view, float view_depth,
                   inout Lighting lighting)
{
    vec3 radiance = sun.color;
#if SHADOW_FILTER != SHADOW_NONE
    if (sun.shadow_opacity > 0.0)
        radiance *= get_sun_shadow(sun, surface.position, surface.geometric_normal, view_depth);
#endif
    add_direct_light(surface, view, sun.direction, radiance, sun.angular_radius, lighting);
}

void add_local_light(LocalLight light, Surface surface, vec3 view, inout Lighting lighting)
{
    if ((light.layer_mask & draw.layer_mask) == 0u)
        return;
    vec3 offset = light.position - surface.position;
    float distance_squared = max(dot(offset, offset), 1e-4);
    vec3 direction = offset * inversesqrt(distance_squared);

    // The inverse square law, windowed so that it reaches zero at the light's range.
    float window = saturate(1.0 - square(distance_squared * square(light.inverse_range)));
    float attenuation = square(window) / distance_squared;
    if (light.cone_scale != 0.0)
        attenuation *= square(saturate(dot(-direction, light.direction) * light.cone_scale +
                                       light.cone_offset));
    if (attenuation < EPSILON)
        return;

    vec3 radiance = light.color * attenuation;
#ifdef LIGHT_COOKIES
    if (light.cookie_rectangle.z > 0.0) {
        vec4 clip = light.shadow_matrix * vec4(surface.position, 1.0);
        vec2 uv = light.cookie_rectangle.xy + saturate(clip.xy / clip.w) * light.cookie_rectangle.zw;
        radiance *= textureLod(cookie_atlas, uv, 0.0).rgb;
    }
#endif
#if SHADOW_FILTER != SHADOW_NONE
    if (light.shadow_layer >= 0)
        radiance *= sample_shadow(light.shadow_matrix, surface.position, float(light.shadow_layer),
                                  light.depth_bias, light.source_radius * light.inverse_range);
#endif
    add_direct_light(surface, view, direction, radiance,
                     light.source_radius * inversesqrt(distance_squared), lighting);
}

#endif
