// Numeric helpers and encodings.
#ifndef MATH_GLSL
#define MATH_GLSL

#define PI 3.14159265359
#define TWO_PI (2.0 * PI)
#define EPSILON 1e-5
#define saturate(x) clamp(x, 0.0, 1.0)
#define max3(v) max((v).x, max((v).y, (v).z))
#define min3(v) min((v).x, min((v).y, (v).z))

float square(float x)
{
    return x * x;
}

float pow5(float x)
{
    float x2 = x * x;
    return x2 * x2 * x;
}

float get_luminance(vec3 color)
{
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Noise in [0, 1) whose neighboring pixels differ as much as possible.
float interleaved_gradient_noise(vec2 pixel)
{
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

uint hash_uint(uint x)
{
    x = (x ^ (x >> 16)) * 0x45d9f3bu;
    x = (x ^ (x >> 16)) * 0x45d9f3bu;
    return x ^ (x >> 16);
}

// A threshold that is stable in object space, with about one cell per pixel.
float hash_position(vec3 position, float scale)
{
    float footprint = max(length(dFdx(position)), length(dFdy(position)));
    float frequency = exp2(floor(-log2(max(footprint * scale, EPSILON))));
    uvec3 cell = uvec3(ivec3(floor(position * frequency)));
    uint bits = hash_uint(cell.x + hash_uint(cell.y + hash_uint(cell.z)));
    return float(bits >> 8) / 16777216.0;
}

// Point `index` of `count` on the unit disk, along a golden-angle spiral.
vec2 sample_spiral(int index, int count, float rotation)
{
    float radius = sqrt((float(index) + 0.5) / float(count));
    float angle = float(index) * 2.39996323 + rotation;
    return radius * vec2(cos(angle), sin(angle));
}

vec2 encode_octahedral(vec3 n)
{
    n /= abs(n.x) + abs(n.y) + abs(n.z);
    vec2 signs = vec2(n.x >= 0.0 ? 1.0 : -1.0, n.y >= 0.0 ? 1.0 : -1.0);
    vec2 folded = n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * signs;
    return folded * 0.5 + 0.5;
}

vec4 encode_rgbm(vec3 color, float range)
{
    color /= range;
    float multiplier = ceil(saturate(max(max3(color), EPSILON)) * 255.0) / 255.0;
    return vec4(color / multiplier, multiplier);
}

// Normal maps store only x and y.
vec3 unpack_normal(vec2 stored, float strength)
{
    vec2 xy = (stored * 2.0 - 1.0) * strength;
    return vec3(xy, sqrt(saturate(1.0 - dot(xy, xy))));
}

#endif
