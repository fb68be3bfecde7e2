#ifndef FOG_GLSL
#define FOG_GLSL

#include "math.glsl"
#include "scene_data.glsl"

#if FOG_MODE == FOG_VOLUMETRIC
FRAME_BINDING(16) uniform sampler3D fog_volume; // scattered light, and transmittance
#endif

vec3 apply_fog(vec3 color, vec3 position, vec3 view)
{
#if FOG_MODE == FOG_NONE
    return color;
#elif FOG_MODE == FOG_VOLUMETRIC
    float slice = sqrt(distance(position, camera.position) / camera.far_plane);
    vec4 fog = texture(fog_volume, vec3(gl_FragCoord.xy / camera.viewport_size, slice));
    return color * fog.a + fog.rgb;
#else
    float optical_depth = scene.fog_density * distance(position, camera.position);
#if FOG_MODE == FOG_HEIGHT
    // The integral of an exponential density along the ray.
    float rise = (position.y - camera.position.y) * scene.fog_falloff;
    optical_depth *= exp((scene.fog_height - camera.position.y) * scene.fog_falloff) *
                     (abs(rise) > 0.01 ? (1.0 - exp(-rise)) / rise : 1.0);
#endif
    float glow = pow(saturate(dot(-view, scene.suns[0].direction)), 8.0) * scene.fog_sun_scatter;
    return mix(scene.fog_color + scene.suns[0].color * glow, color, exp(-optical_depth));
#endif
}

#endif
