// Shadow maps. All of them are layers of one array.
#ifndef SHADOWS_GLSL
#define SHADOWS_GLSL

#include "math.glsl"
#include "scene_data.glsl"

#if SHADOW_FILTER != SHADOW_NONE
FRAME_BINDING(2) uniform sampler2DArrayShadow shadow_maps;
#if SHADOW_FILTER == SHADOW_PCSS
FRAME_BINDING(3) uniform sampler2DArray shadow_depths;

// Returns the filter radius for the mean distance of the occluders.
float estimate_penumbra(vec3 coordinate, float layer, float source_size, float rotation)
{
    float depth_sum = 0.0, occluder_count = 0.0;
    for (int i = 0; i < SHADOW_SAMPLE_COUNT; i++) {
        vec2 uv = coordinate.xy + sample_spiral(i, SHADOW_SAMPLE_COUNT, rotation) * source_size;
        float depth = textureLod(shadow_depths, vec3(uv, layer), 0.0).r;
        if (depth < coordinate.z) {
            depth_sum += depth;
            occluder_count += 1.0;
        }
    }
    if (occluder_count == 0.0)
        return 0.0;
    float occluder_depth = depth_sum / occluder_count;
    return source_size * (coordinate.z - occluder_depth) / max(occluder_depth, EPSILON);
}
#endif

float sample_shadow(mat4 matrix, vec3 position, float layer, float bias, float source_size)
{
    vec4 clip = matrix * vec4(position, 1.0);
    vec3 coordinate = clip.xyz / clip.w - vec3(0.0, 0.0, bias);
#if SHADOW_FILTER == SHADOW_HARD
    return texture(shadow_maps, vec4(coordinate.xy, layer, coordinate.z));
#else
    vec2 pixel = gl_FragCoord.xy + float(camera.frame_index & 15u) * 5.588238;
    float rotation = interleaved_gradient_noise(pixel) * TWO_PI;
    float radius = 1.5 / float(textureSize(shadow_maps, 0).x);
#if SHADOW_FILTER == SHADOW_PCSS
    radius = max(radius, estimate_penumbra(coordinate, layer, source_size, rotation));
#endif
    float sum = 0.0;
    for (int i = 0; i < SHADOW_SAMPLE_COUNT; i++) {
        vec2 uv = coordinate.xy + sample_spiral(i, SHADOW_SAMPLE_COUNT, rotation) * radius;
        sum += texture(shadow_maps, vec4(uv, layer, coordinate.z));
    }
    return sum / float(SHADOW_SAMPLE_COUNT);
#endif
}

#define SAMPLE_CASCADE(sun, index, position)                                  \
    sample_shadow(sun.shadow_matrices[index], position, float(index),         \
                  sun.depth_biases[index], sun.angular_radius / exp2(float(index)))

float get_sun_shadow(SunLight sun, vec3 position, vec3 normal, float view_depth)
{
    int cascade = int(dot(step(sun.cascade_ends, vec4(view_depth)), vec4(1.0)));
    if (cascade >= CASCADE_COUNT)
        return 1.0;
    position += normal * 0.02 * (1.0 - saturate(dot(normal, sun.direction))) * float(cascade + 1);
    float shadow = SAMPLE_CASCADE(sun, cascade, position);
#ifdef BLEND_CASCADES
    float end = sun.cascade_ends[cascade];
    float blend = smoothstep(end * 0.9, end, view_depth);
    if (blend > 0.0) {
        int next = cascade + 1;
        shadow = mix(shadow, next < CASCADE_COUNT ? SAMPLE_CASCADE(sun, next, position) : 1.0, blend);
    }
#endif
    return mix(1.0, shadow, sun.shadow_opacity);
}
#endif

#endif
