#version 310 es
// The last pass of a mobile renderer: bloom, exposure, grading, a tone curve, grain and encoding.
precision mediump float;

#define CURVE_CLAMP 0
#define CURVE_RATIONAL 1
#define CURVE_SHOULDER 2
#define CURVE_LOGARITHMIC 3

layout(set = 0, binding = 0, std140) uniform Grading {
    mat3 white_balance;
    vec4 lift;
    vec4 gamma;
    vec4 gain;
    float exposure;
    float white_point;
    float saturation;
    float contrast;
    float bloom;
    float vignette;
    float aberration;
    float grain;
    highp uint seed;
    int curve;
    bool use_table;
    bool hdr_output;
} grading;

layout(set = 0, binding = 1) uniform highp sampler2D scene;
layout(set = 0, binding = 2) uniform mediump sampler2D bloom;
layout(set = 0, binding = 3) uniform mediump sampler3D table;
layout(set = 0, binding = 4) uniform highp sampler2D average_luminance;

layout(location = 0) in highp vec2 uv;
layout(location = 0) out vec4 colour_out;

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
const mat3 REC709_TO_REC2020 = mat3(0.6274, 0.0691, 0.0164,
                                    0.3293, 0.9195, 0.0880,
                                    0.0433, 0.0114, 0.8956);

float random(highp uvec2 pixel)
{
    highp uint state = pixel.x + pixel.y * 4099u + grading.seed;
    state = (state ^ state >> 16) * 0x7feb352du;
    state = (state ^ state >> 15) * 0x846ca68bu;
    return uintBitsToFloat(state >> 9 | 0x3f800000u) - 1.0;
}

vec3 fetch_scene()
{
    highp vec2 shift = (uv - 0.5) * grading.aberration;
    return vec3(texture(scene, uv + shift).r, texture(scene, uv).g, texture(scene, uv - shift).b);
}

vec3 fetch_bloom()
{
    vec3 sum = texture(bloom, uv).rgb * 4.0;
    sum += textureOffset(bloom, uv, ivec2(-1, 0)).rgb;
    sum += textureOffset(bloom, uv, ivec2(1, 0)).rgb;
    sum += textureOffset(bloom, uv, ivec2(0, -1)).rgb;
    sum += textureOffset(bloom, uv, ivec2(0, 1)).rgb;
    return sum / 8.0;
}

vec3 grade(vec3 colour)
{
    colour = grading.white_balance * colour;
    colour = mix(vec3(dot(colour, LUMA)), colour, grading.saturation);
    colour = 0.18 * pow(max(colour, 1e-4) / 0.18, vec3(grading.contrast));
    colour = colour * grading.gain.rgb + grading.lift.rgb;
    return pow(max(colour, 1e-4), 1.0 / max(grading.gamma.rgb, 0.1));
}

float shoulder(float x)
{
    const float knee = 0.6;
    return x < knee ? x : 1.0 - (1.0 - knee) * exp((knee - x) / (1.0 - knee));
}

vec3 tone_map(vec3 colour)
{
    float white = max(grading.white_point, 1.0);
    switch (grading.curve) {
    case CURVE_RATIONAL: {
        float luminance = dot(colour, LUMA);
        colour *= (1.0 + luminance / (white * white)) / (1.0 + luminance);
        break;
    }
    case CURVE_SHOULDER:
        return vec3(shoulder(colour.r), shoulder(colour.g), shoulder(colour.b));
    case CURVE_LOGARITHMIC:
        colour = log2(1.0 + colour) / log2(1.0 + white);
        break;
    case CURVE_CLAMP:
    default:
        break;
    }
    return clamp(colour, 0.0, 1.0);
}

vec3 look_up(vec3 colour)
{
    vec3 size = vec3(textureSize(table, 0));
    return textureLod(table, (colour * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

vec3 encode_srgb(vec3 linear)
{
    vec3 curved = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, linear * 12.92, lessThanEqual(linear, vec3(0.0031308)));
}

// SMPTE ST 2084, where 1.0 stands for 10,000 nits.
highp vec3 encode_pq(highp vec3 linear)
{
    highp vec3 power = pow(linear, vec3(2610.0 / 16384.0));
    highp vec3 ratio = (107.0 / 128.0 + 2413.0 / 128.0 * power) / (1.0 + 2392.0 / 128.0 * power);
    return pow(ratio, vec3(2523.0 / 32.0));
}

void main()
{
    vec3 colour = mix(fetch_scene(), fetch_bloom(), grading.bloom);
    highp float average = texelFetch(average_luminance, ivec2(0), 0).r;
    colour *= exp2(grading.exposure) * 0.18 / max(average, 1e-3);

    vec2 centred = uv * 2.0 - 1.0;
    float falloff = 1.0 / (1.0 + grading.vignette * dot(centred, centred));
    colour = grade(colour * falloff * falloff);

    if (grading.hdr_output) {
        colour = encode_pq(REC709_TO_REC2020 * colour * 0.02);
    } else {
        colour = encode_srgb(tone_map(colour));
        if (grading.use_table)
            colour = look_up(colour);
    }

    float noise = random(uvec2(gl_FragCoord.xy)) - 0.5;
    colour += noise * (grading.grain * (1.0 - dot(colour, LUMA)) + 1.0 / 255.0);
    colour_out = vec4(colour, 1.0);
}
