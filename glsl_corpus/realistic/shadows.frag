#version 450
// A screen-space shadow mask: cascaded maps with soft edges, and a short march for contact shadows.

#define CASCADES 4
#define TAPS 12

const vec2 DISC[TAPS] = vec2[](
    vec2(0.204, 0.000), vec2(-0.261, 0.239), vec2(0.040, -0.455), vec2(0.329, 0.429),
    vec2(-0.603, -0.107), vec2(0.571, -0.363), vec2(-0.191, 0.711), vec2(-0.364, -0.702),
    vec2(0.791, 0.289), vec2(-0.822, 0.339), vec2(0.396, -0.847), vec2(0.293, 0.934));

struct Cascade {
    mat4 from_world;
    float far;
    float texel_size; // in world units
    float depth_range;
};

layout(set = 0, binding = 0, std140) uniform Frame {
    mat4 clip_to_world;
    mat4 world_to_clip;
    mat4 world_to_view;
    vec3 to_sun;
    float sun_tangent;
    Cascade cascades[CASCADES];
    float blend_band;
    float normal_bias;
    float contact_length;
    int contact_steps;
    uint index;
} frame;

layout(set = 0, binding = 1) uniform texture2D scene_depth;
layout(set = 0, binding = 2) uniform texture2D scene_normals;
layout(set = 0, binding = 3) uniform texture2DArray shadow_maps;
layout(set = 0, binding = 4) uniform sampler nearest;
layout(set = 0, binding = 5) uniform samplerShadow comparing;

layout(location = 0) in vec2 screen_uv;
layout(location = 0) out float mask;

float dither(vec2 pixel)
{
    uvec2 cell = uvec2(pixel) + frame.index * uvec2(7u, 13u);
    uint bits = cell.x * 0x9e3779b1u ^ cell.y * 0x85ebca6bu;
    bits ^= bits >> 15;
    return float(bits * 0x2c1b3c6du >> 8) / 16777216.0;
}

float depth_at(vec2 at)
{
    return textureLod(sampler2D(scene_depth, nearest), at, 0.0).r;
}

vec3 unproject(vec2 at, float depth)
{
    vec4 world = frame.clip_to_world * vec4(at * 2.0 - 1.0, depth, 1.0);
    return world.xyz / world.w;
}

bool find_blockers(vec3 at, int layer, mat2 spin, float radius, out float average)
{
    float sum = 0.0;
    float count = 0.0;
    for (int i = 0; i < TAPS; i += 2) {
        vec3 tap = vec3(at.xy + spin * DISC[i] * radius, layer);
        vec4 depths = textureGather(sampler2DArray(shadow_maps, nearest), tap);
        vec4 blocking = vec4(lessThan(depths, at.zzzz));
        sum += dot(depths, blocking);
        count += dot(blocking, vec4(1.0));
    }
    average = count > 0.0 ? sum / count : 0.0;
    return count > 0.0;
}

float filter_disc(vec3 at, int layer, mat2 spin, float radius)
{
    float lit = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec4 tap = vec4(at.xy + spin * DISC[i] * radius, layer, at.z);
        lit += textureGrad(sampler2DArrayShadow(shadow_maps, comparing), tap, vec2(0), vec2(0));
    }
    return lit / float(TAPS);
}

float cascade_light(int layer, vec3 position, vec3 normal, mat2 spin)
{
    Cascade cascade = frame.cascades[layer];
    float slope = 1.0 - clamp(dot(normal, frame.to_sun), 0.0, 1.0);
    position += normal * (frame.normal_bias * cascade.texel_size * slope);
    vec3 at = (cascade.from_world * vec4(position, 1.0)).xyz;
    if (any(lessThan(at, vec3(0.0))) || any(greaterThan(at, vec3(1.0))))
        return 1.0;

    float texel = 1.0 / float(textureSize(sampler2DArray(shadow_maps, nearest), 0).x);
    float blocker;
    if (!find_blockers(at, layer, spin, 6.0 * texel, blocker))
        return 1.0;
    float penumbra = (at.z - blocker) * cascade.depth_range * frame.sun_tangent;
    return filter_disc(at, layer, spin, clamp(penumbra / cascade.texel_size, 1.0, 8.0) * texel);
}

float contact_light(vec3 position, float offset)
{
    vec4 start = frame.world_to_clip * vec4(position, 1.0);
    vec4 end = frame.world_to_clip * vec4(position + frame.to_sun * frame.contact_length, 1.0);
    int steps = clamp(frame.contact_steps, 1, 16);
    for (int i = 0; i < steps; i++) {
        float along = (float(i) + offset) / float(steps);
        vec4 clip = mix(start, end, along);
        vec3 point = clip.xyz / clip.w;
        vec2 at = point.xy * 0.5 + 0.5;
        if (at != clamp(at, 0.0, 1.0))
            break;
        float behind = point.z - depth_at(at);
        if (behind > 1e-5 && behind < 0.002)
            return smoothstep(0.6, 1.0, along);
    }
    return 1.0;
}

void main()
{
    float depth = depth_at(screen_uv);
    vec3 normal = texelFetch(sampler2D(scene_normals, nearest), ivec2(gl_FragCoord.xy), 0).xyz;
    normal = normalize(normal * 2.0 - 1.0);
    if (depth == 1.0 || dot(normal, frame.to_sun) <= 0.0) {
        mask = float(depth == 1.0);
        return;
    }

    vec3 position = unproject(screen_uv, depth);
    float view_distance = -(frame.world_to_view * vec4(position, 1.0)).z;
    int layer = 0;
    while (layer < CASCADES - 1 && view_distance > frame.cascades[layer].far)
        layer++;

    float noise = dither(gl_FragCoord.xy);
    float s = sin(noise * radians(360.0)), c = cos(noise * radians(360.0));
    mat2 spin = mat2(c, s, -s, c);
    float light = cascade_light(layer, position, normal, spin);

    float far = frame.cascades[layer].far;
    float blend = smoothstep(far * (1.0 - frame.blend_band), far, view_distance);
    if (blend > 0.0) {
        float next = layer + 1 < CASCADES ? cascade_light(layer + 1, position, normal, spin) : 1.0;
        light = mix(light, next, blend);
    }
    if (light > 0.0 && layer == 0)
        light = min(light, contact_light(position, noise));
    mask = light;
}
