// The fragment stage of a forward renderer. scene.variants lists its macro sets.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "config.glsl"
#include "math.glsl"
#include "scene_data.glsl"
#include "material.glsl"

#if PASS == PASS_COLOR && !defined(UNLIT)
#include "lights.glsl"
#include "ambient.glsl"
#endif
#if PASS == PASS_COLOR
#include "fog.glsl"
#include "output.glsl"
#endif

#if PASS == PASS_COLOR
layout(location = 0) out vec4 out_color;
#elif PASS == PASS_GBUFFER
layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_material;
layout(location = 3) out vec4 out_emission;
#endif
#if defined(MOTION_VECTORS) && PASS != PASS_DEPTH
layout(location = 4) out vec2 out_motion;
#endif

#if PASS == PASS_COLOR && !defined(UNLIT)
vec3 shade_surface(Surface surface, vec3 view)
{
    Lighting lighting = Lighting(vec3(0.0), vec3(0.0));
    float view_depth = -(camera.view * vec4(surface.position, 1.0)).z;

    add_ambient_light(surface, view, lighting);
    for (uint i = 0u; i < min(scene.sun_count, uint(MAX_SUN_COUNT)); i++)
        add_sun_light(scene.suns[i], surface, view, view_depth, lighting);

#ifdef CLUSTERED_LIGHTS
    uvec2 range = find_cluster_range(gl_FragCoord.xy, view_depth);
    for (uint i = range.x; i < range.y; i++)
        add_local_light(lights[cluster_indices[i]], surface, view, lighting);
#else
    for (uint i = 0u; i < min(draw.light_count, 8u); i++) {
        uint index = (draw.light_indices[i >> 2] >> ((i & 3u) * 8u)) & 0xffu;
        add_local_light(lights[index], surface, view, lighting);
    }
#endif

#ifdef TRANSMISSION
    lighting.diffuse = mix(lighting.diffuse, sample_transmission(surface, view),
                           surface.transmission);
#endif
    return lighting.diffuse * surface.albedo * (1.0 - surface.metallic) + lighting.specular +
           surface.emission;
}
#endif

void main()
{
#ifdef LOD_FADE
    if (interleaved_gradient_noise(gl_FragCoord.xy) > draw.lod_fade)
        discard;
#endif
    vec3 view = normalize(camera.position - in_position);
    Surface surface = evaluate_material(view);

#if ALPHA_MODE == ALPHA_MASK
    if (surface.alpha < material.alpha_cutoff)
        discard;
#elif ALPHA_MODE == ALPHA_HASH
    if (surface.alpha < hash_position(in_position, material.alpha_cutoff))
        discard;
#endif

#if PASS == PASS_COLOR
#ifdef UNLIT
    vec3 color = surface.albedo + surface.emission;
#else
    vec3 color = shade_surface(surface, view);
#endif
    color = apply_fog(color, surface.position, view);
    out_color = encode_output(color, ALPHA_MODE == ALPHA_BLEND ? surface.alpha : 1.0);
#elif PASS == PASS_GBUFFER
    out_albedo = vec4(surface.albedo, surface.occlusion);
    out_normal = vec4(encode_octahedral(surface.normal), 0.0, 1.0);
    out_material = vec4(surface.roughness, surface.metallic, surface.reflectance, 0.0);
    out_emission = encode_rgbm(surface.emission, 8.0);
#endif

#if defined(MOTION_VECTORS) && PASS != PASS_DEPTH
    vec2 current = in_clip_position.xy / in_clip_position.w - camera.jitter.xy;
    vec2 previous = in_previous_clip_position.xy / in_previous_clip_position.w - camera.jitter.zw;
    out_motion = (previous - current) * 0.5;
#endif
}
