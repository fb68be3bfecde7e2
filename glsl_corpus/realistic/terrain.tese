#version 450
// Displaces terrain by a bicubic height map and noise, and weighs its materials.

layout(quads, fractional_even_spacing, ccw) in;

layout(set = 0, binding = 0, std140) uniform Terrain {
    mat4 view;
    mat4 projection;
    vec4 frustum[6];
    vec3 eye;
    float height_scale;
    vec2 viewport;
    float edge_pixels;
    float max_level;
    float sea_level;
    float detail_distance;
} terrain;
layout(set = 0, binding = 2) uniform sampler2D heights;

layout(push_constant) uniform Climate {
    float snow_line;
    float world_size;
    float fog_density;
    float fog_falloff;
} climate;

layout(location = 0) in vec2 corner_uv[];
layout(location = 1) patch in float detail_level;
layout(location = 2) patch in vec2 height_range;

layout(location = 0) out Point {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 materials; // sand, grass, rock, snow
    float fog;
} point;

#define BILINEAR(a, b, c, d) \
    mix(mix(a, b, gl_TessCoord.x), mix(d, c, gl_TessCoord.x), gl_TessCoord.y)

const mat4 B_SPLINE = mat4(1, 4, 1, 0, -3, 0, 3, 0, 3, -6, 3, 0, -1, 3, -3, 1) / 6.0;

// The height, and its slopes along u and v.
vec3 smooth_height(vec2 uv)
{
    vec2 size = vec2(textureSize(heights, 0));
    vec2 texel = uv * size - 0.5;
    vec2 t = fract(texel);
    ivec2 corner = ivec2(floor(texel)) - 1;

    mat4 samples;
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++) {
            ivec2 at = clamp(corner + ivec2(x, y), ivec2(0), ivec2(size) - 1);
            samples[y][x] = texelFetch(heights, at, 0).r;
        }

    vec4 across = B_SPLINE * vec4(1.0, t.x, t.x * t.x, t.x * t.x * t.x);
    vec4 down = B_SPLINE * vec4(1.0, t.y, t.y * t.y, t.y * t.y * t.y);
    vec4 across_slope = B_SPLINE * vec4(0.0, 1.0, 2.0 * t.x, 3.0 * t.x * t.x);
    vec4 down_slope = B_SPLINE * vec4(0.0, 1.0, 2.0 * t.y, 3.0 * t.y * t.y);
    vec4 row = samples * down;
    return vec3(dot(across, row), dot(across_slope, row) * size.x,
                dot(across * samples, down_slope) * size.y);
}

float lattice(ivec2 cell)
{
    uint bits = uint(cell.x) * 73856093u ^ uint(cell.y) * 19349663u;
    bits = (bits ^ bits >> 13) * 0x5bd1e995u;
    return float(bitfieldExtract(bits, 12, 16)) / 32767.5 - 1.0;
}

// Value noise, and its gradient.
vec3 noise(vec2 at)
{
    ivec2 cell = ivec2(floor(at));
    vec2 f = fract(at);
    vec2 weight = f * f * (3.0 - 2.0 * f);
    float a = lattice(cell), b = lattice(cell + ivec2(1, 0));
    float c = lattice(cell + ivec2(0, 1)), d = lattice(cell + 1);
    float twist = a - b - c + d;
    float value = a + (b - a) * weight.x + (c - a) * weight.y + twist * weight.x * weight.y;
    return vec3(value, 6.0 * f * (1.0 - f) * (vec2(b - a, c - a) + twist * weight.yx));
}

vec3 detail(vec2 at)
{
    vec3 sum = vec3(0.0);
    float amplitude = 0.4 * detail_level, frequency = 0.5;
    for (int octave = 0; octave < 4 && amplitude > 0.01; octave++) {
        sum += noise(at * frequency) * amplitude * vec3(1.0, frequency, frequency);
        amplitude *= 0.45;
        frequency *= 2.1;
    }
    return sum;
}

vec4 weigh_materials(float height, float flatness)
{
    vec4 weights;
    weights.x = 1.0 - smoothstep(0.5, 3.0, height - terrain.sea_level);
    weights.z = 1.0 - smoothstep(0.6, 0.8, flatness);
    weights.w = smoothstep(-10.0, 10.0, height - climate.snow_line) * (1.0 - weights.z);
    weights.y = max(1.0 - weights.x - weights.z - weights.w, 0.0);
    return weights / dot(weights, vec4(1.0));
}

void main()
{
    vec2 uv = BILINEAR(corner_uv[0], corner_uv[1], corner_uv[2], corner_uv[3]);
    precise vec3 position = BILINEAR(gl_in[0].gl_Position, gl_in[1].gl_Position,
                                     gl_in[2].gl_Position, gl_in[3].gl_Position).xyz;

    vec3 surface = smooth_height(uv) * terrain.height_scale;
    surface.yz /= climate.world_size;
    surface += detail(position.xz);
    position.y = clamp(surface.x, height_range.x, max(height_range.x, height_range.y));

    point.position = position;
    point.normal = normalize(vec3(-surface.y, 1.0, -surface.z));
    point.uv = uv;
    point.materials = weigh_materials(position.y, point.normal.y);
    float density = climate.fog_density * exp(-climate.fog_falloff * position.y);
    point.fog = 1.0 - exp(-density * distance(position, terrain.eye));
    gl_Position = terrain.projection * (terrain.view * vec4(position, 1.0));
}
