#version 450
// Blends a jittered frame into its history, which is reprojected, sharpened and clipped to the
// colours that the pixel's neighbours have now.

layout(set = 0, binding = 0) uniform sampler2D current_colour;
layout(set = 0, binding = 1) uniform sampler2D current_depth;
layout(set = 0, binding = 2) uniform sampler2D motion;
layout(set = 0, binding = 3) uniform sampler2D history;
layout(set = 0, binding = 4) uniform usampler2D stencil;

layout(push_constant) uniform Settings {
    mat4 reprojection;
    vec2 jitter;
    float min_weight;
    float max_weight;
    float clip_width;
    bool reset;
} settings;

layout(location = 0) noperspective in vec2 uv;
layout(location = 0) out vec4 resolved;
layout(location = 1) out vec4 next_history;

const uint MOVING_BIT = 1u << 0;
const uint TRANSLUCENT_BIT = 1u << 1;

struct Neighbourhood {
    vec3 filtered;
    vec3 mean;
    vec3 deviation;
    ivec2 nearest;
    float nearest_depth;
};

vec3 to_ycocg(vec3 rgb)
{
    return vec3(dot(rgb, vec3(0.25, 0.5, 0.25)), 0.5 * (rgb.r - rgb.b),
                dot(rgb, vec3(-0.25, 0.5, -0.25)));
}

vec3 to_rgb(vec3 ycocg)
{
    float base = ycocg.x - ycocg.z;
    return vec3(base + ycocg.y, ycocg.x + ycocg.z, base - ycocg.y);
}

// Compressing the range first keeps one bright sample from flickering.
vec3 compress(vec3 rgb)
{
    return rgb / (1.0 + max(rgb.r, max(rgb.g, rgb.b)));
}

vec3 expand(vec3 rgb)
{
    return rgb / max(1.0 - max(rgb.r, max(rgb.g, rgb.b)), 1e-4);
}

Neighbourhood survey(ivec2 pixel, ivec2 size)
{
    Neighbourhood around = Neighbourhood(vec3(0), vec3(0), vec3(0), pixel, 1.0);
    float total = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            ivec2 at = clamp(pixel + ivec2(x, y), ivec2(0), size - 1);
            vec3 colour = to_ycocg(compress(texelFetch(current_colour, at, 0).rgb));
            vec2 offset = vec2(x, y) - settings.jitter;
            float weight = exp(-2.29 * dot(offset, offset));
            around.filtered += colour * weight;
            total += weight;
            around.mean += colour;
            around.deviation += colour * colour;

            float depth = texelFetch(current_depth, at, 0).r;
            if (depth < around.nearest_depth) {
                around.nearest_depth = depth;
                around.nearest = at;
            }
        }
    }
    around.filtered /= total;
    around.mean /= 9.0;
    around.deviation = sqrt(max(around.deviation / 9.0 - around.mean * around.mean, 0.0));
    return around;
}

vec2 velocity(Neighbourhood around, uint flags)
{
    if ((flags & MOVING_BIT) != 0u)
        return texelFetch(motion, around.nearest, 0).xy;
    vec4 before = settings.reprojection * vec4(uv * 2.0 - 1.0, around.nearest_depth, 1.0);
    return uv - (before.xy / before.w * 0.5 + 0.5);
}

// A Catmull-Rom filter, from nine bilinear samples.
vec3 sharp_history(vec2 at, vec2 size)
{
    vec2 centre = floor(at * size - 0.5) + 0.5;
    vec2 f = at * size - centre;
    vec2 second = 1.0 + f * f * (1.5 * f - 2.5);
    vec2 third = f * (0.5 + f * (2.0 - 1.5 * f));
    vec2 weights[3] = {f * (f * (1.0 - 0.5 * f) - 0.5), second + third, f * f * (0.5 * f - 0.5)};
    vec2 places[3] = {centre - 1.0, centre + third / weights[1], centre + 2.0};

    vec3 sum = vec3(0.0);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            sum += textureLod(history, vec2(places[x].x, places[y].y) / size, 0.0).rgb *
                   weights[x].x * weights[y].y;
    return max(sum, 0.0);
}

vec3 clip_to_box(vec3 colour, vec3 centre, vec3 extent)
{
    vec3 offset = colour - centre;
    vec3 units = abs(offset) / max(extent, 1e-5);
    float farthest = max(units.x, max(units.y, units.z));
    return farthest > 1.0 ? centre + offset / farthest : colour;
}

void main()
{
    ivec2 size = textureSize(current_colour, 0);
    Neighbourhood around = survey(ivec2(gl_FragCoord.xy), size);
    uint flags = texelFetch(stencil, around.nearest, 0).r;
    vec2 moved = velocity(around, flags);
    vec2 before = uv - moved;

    vec3 colour = around.filtered;
    bool on_screen = all(greaterThanEqual(before, vec2(0.0))) && all(lessThan(before, vec2(1.0)));
    if (on_screen && !settings.reset) {
        vec3 old = to_ycocg(compress(sharp_history(before, vec2(size))));
        old = clip_to_box(old, around.mean, around.deviation * settings.clip_width);

        float change = abs(old.x - colour.x) / max(max(old.x, colour.x), 0.2);
        float weight = mix(settings.max_weight, settings.min_weight, change);
        weight *= 1.0 - 0.2 * min(length(moved * vec2(size)) / 16.0, 1.0);
        if ((flags & TRANSLUCENT_BIT) != 0u)
            weight *= 0.5;
        if (!any(isnan(old)))
            colour = mix(colour, old, weight);
    }
    next_history = resolved = vec4(expand(to_rgb(colour)), 1.0);
}
