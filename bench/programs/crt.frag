// A single-pass simulation of a television: pixel-art scaling, an analog video signal, color
// grading, the electron beam, the phosphor mask and the cabinet. It is valid for both Vulkan and
// OpenGL, and has its headers pasted in, as the presets of emulators do.
#version 450

layout(location = 0) in vec2 screen_uv;
layout(location = 0) out vec4 out_color;

layout(binding = 1) uniform sampler2D source_image;
layout(binding = 2) uniform sampler2D previous_image;
layout(binding = 3) uniform sampler2D blurred_image;
layout(binding = 4) uniform sampler2D color_table;

layout(binding = 0, std140) uniform Parameters {
    vec4 source_size; // width, height, and their reciprocals
    vec4 output_size;
    uint frame_count;

    float scaler_mode;
    float edge_threshold;
    float sharpness;
    float anti_ringing;
    float dedither_strength;
    float denoise_strength;

    float signal_mode;
    float luma_bandwidth;
    float chroma_bandwidth;
    float artifact_strength;
    float signal_noise;
    float ghost_offset;
    float ghost_strength;
    float tape_wear;

    float input_gamma;
    float output_gamma;
    float phosphor_gamut;
    float white_temperature;
    float hue_shift;
    float saturation;
    float vibrance;
    float contrast;
    float brightness;
    float black_level;
    float table_strength;

    float beam_min_width;
    float beam_max_width;
    float beam_shape;
    float interlace_mode;
    float convergence_x;
    float convergence_y;
    float persistence;

    float mask_mode;
    float mask_size;
    float mask_dark;
    float mask_light;
    float slot_height;

    float glow_strength;
    float halation_strength;
    float bloom_threshold;
    float hum_bar;

    float curvature_mode;
    float curvature_radius;
    float view_distance;
    float tilt_x;
    float tilt_y;
    float overscan;
    float corner_radius;
    float vignette_strength;
    float bezel_width;
    float reflection_strength;

    float output_mode;
    float paper_white_nits;
    float peak_nits;
    float grain_strength;
} parameters;

#pragma parameter scaler_mode "Scaler: sharp bilinear, bicubic, Lanczos, edge-directed" 1.0 0.0 3.0 1.0
#pragma parameter edge_threshold "Edge detection threshold" 0.08 0.0 0.5 0.01
#pragma parameter sharpness "Adaptive sharpening" 0.3 0.0 1.0 0.05
#pragma parameter anti_ringing "Anti-ringing" 0.8 0.0 1.0 0.05
#pragma parameter dedither_strength "Checkerboard blending" 0.0 0.0 1.0 0.1
#pragma parameter denoise_strength "Median filter" 0.0 0.0 1.0 0.1
#pragma parameter signal_mode "Signal: RGB, S-Video, NTSC, PAL" 0.0 0.0 3.0 1.0
#pragma parameter luma_bandwidth "Luma bandwidth" 1.0 0.3 2.0 0.05
#pragma parameter chroma_bandwidth "Chroma bandwidth" 0.5 0.1 1.0 0.05
#pragma parameter artifact_strength "Cross-talk" 1.0 0.0 2.0 0.1
#pragma parameter signal_noise "Signal noise" 0.0 0.0 0.3 0.01
#pragma parameter ghost_offset "Ghost offset in pixels" 4.0 -20.0 20.0 0.5
#pragma parameter ghost_strength "Ghost strength" 0.0 0.0 0.5 0.01
#pragma parameter tape_wear "Tape wear" 0.0 0.0 1.0 0.05
#pragma parameter input_gamma "Gamma of the tube" 2.4 1.8 3.0 0.05
#pragma parameter output_gamma "Gamma of the display" 2.2 1.8 3.0 0.05
#pragma parameter phosphor_gamut "Phosphors: Rec. 709, SMPTE C, EBU, NTSC 1953" 0.0 0.0 3.0 1.0
#pragma parameter white_temperature "White point in kelvins" 6500.0 4000.0 12000.0 100.0
#pragma parameter hue_shift "Hue in degrees" 0.0 -45.0 45.0 1.0
#pragma parameter saturation "Saturation" 1.0 0.0 2.0 0.05
#pragma parameter vibrance "Vibrance" 0.0 -1.0 1.0 0.05
#pragma parameter contrast "Contrast" 0.0 -1.0 1.0 0.05
#pragma parameter brightness "Brightness" 1.2 0.5 3.0 0.05
#pragma parameter black_level "Black level" 0.0 -0.1 0.1 0.005
#pragma parameter table_strength "Color table strength" 0.0 0.0 1.0 0.1
#pragma parameter beam_min_width "Beam width of black" 0.2 0.05 0.6 0.01
#pragma parameter beam_max_width "Beam width of white" 0.35 0.05 0.6 0.01
#pragma parameter beam_shape "Beam flatness" 2.0 2.0 6.0 0.1
#pragma parameter interlace_mode "Interlacing: off, fields, blended" 1.0 0.0 2.0 1.0
#pragma parameter convergence_x "Horizontal misconvergence" 0.0 -2.0 2.0 0.05
#pragma parameter convergence_y "Vertical misconvergence" 0.0 -1.0 1.0 0.05
#pragma parameter persistence "Phosphor persistence" 0.1 0.0 0.9 0.02
#pragma parameter mask_mode "Mask: none, grille, slots, dots, two-pixel, four-pixel" 1.0 0.0 5.0 1.0
#pragma parameter mask_size "Mask size in pixels" 1.0 1.0 4.0 1.0
#pragma parameter mask_dark "Level of unlit phosphors" 0.4 0.0 1.0 0.05
#pragma parameter mask_light "Level of lit phosphors" 1.5 1.0 3.0 0.05
#pragma parameter slot_height "Slot height" 2.0 1.0 6.0 1.0
#pragma parameter glow_strength "Glow" 0.08 0.0 0.5 0.01
#pragma parameter halation_strength "Halation" 0.02 0.0 0.3 0.01
#pragma parameter bloom_threshold "Bloom threshold" 0.6 0.0 1.0 0.05
#pragma parameter hum_bar "Hum bar" 0.0 0.0 0.3 0.01
#pragma parameter curvature_mode "Tube: flat, barrel, sphere, cylinder" 2.0 0.0 3.0 1.0
#pragma parameter curvature_radius "Radius of the tube" 2.5 1.0 10.0 0.1
#pragma parameter view_distance "Viewing distance" 2.0 0.5 5.0 0.1
#pragma parameter tilt_x "Horizontal tilt" 0.0 -0.5 0.5 0.01
#pragma parameter tilt_y "Vertical tilt" 0.0 -0.5 0.5 0.01
#pragma parameter overscan "Overscan" 1.0 0.8 1.2 0.01
#pragma parameter corner_radius "Corner radius" 0.03 0.0 0.2 0.005
#pragma parameter vignette_strength "Vignette" 0.2 0.0 1.0 0.05
#pragma parameter bezel_width "Bezel width" 0.04 0.0 0.2 0.005
#pragma parameter reflection_strength "Bezel reflection" 0.3 0.0 1.0 0.05
#pragma parameter output_mode "Output: gamma, sRGB, HDR10, scRGB" 0.0 0.0 3.0 1.0
#pragma parameter paper_white_nits "Paper white in nits" 200.0 80.0 500.0 10.0
#pragma parameter peak_nits "Peak luminance in nits" 800.0 400.0 4000.0 50.0
#pragma parameter grain_strength "Film grain" 0.0 0.0 0.2 0.01

// ------------------------------------------------------------------------------------------------
// Build settings. These cost too much to select at run time on slow devices.
// ------------------------------------------------------------------------------------------------

#define ENABLE_EDGE_SCALER 1
#define ENABLE_SIGNAL 1
#define ENABLE_TAPE 1
#define ENABLE_COLOR_TABLE 1
#define ENABLE_BEZEL 1
#define ENABLE_HDR 1
#define ENABLE_TEST_PATTERNS 0
#define USE_FAST_GAMMA 0
#define SIGNAL_TAP_COUNT 12
#define GLOW_RADIUS 4

#define SCALER_SHARP_BILINEAR 0
#define SCALER_BICUBIC 1
#define SCALER_LANCZOS 2
#define SCALER_EDGE 3
#define SIGNAL_RGB 0
#define SIGNAL_SVIDEO 1
#define SIGNAL_NTSC 2
#define SIGNAL_PAL 3

#define PI 3.14159265359
#define TWO_PI 6.28318530718
#define SOURCE_SIZE parameters.source_size.xy
#define TEXEL_SIZE parameters.source_size.zw
#define OUTPUT_SIZE parameters.output_size.xy
#define MODE(name) int(parameters.name + 0.5)
#define saturate(x) clamp(x, 0.0, 1.0)
#define SAMPLE(uv) textureLod(source_image, uv, 0.0).rgb
#define FETCH(center, x, y) SAMPLE((center) + vec2(x, y) * TEXEL_SIZE)

// ------------------------------------------------------------------------------------------------
// General helpers
// ------------------------------------------------------------------------------------------------

float max_component(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}

float min_component(vec3 v)
{
    return min(v.x, min(v.y, v.z));
}

vec3 min_of_four(vec3 a, vec3 b, vec3 c, vec3 d)
{
    return min(min(a, b), min(c, d));
}

vec3 max_of_four(vec3 a, vec3 b, vec3 c, vec3 d)
{
    return max(max(a, b), max(c, d));
}

float get_luma(vec3 color)
{
    return dot(color, vec3(0.299, 0.587, 0.114));
}

float get_time()
{
    // Wraps after an hour, before a float loses the precision that the noise needs.
    return float(parameters.frame_count % 216000u) / 60.0;
}

uint hash_bits(uvec3 key)
{
    uint bits = key.x * 0x9e3779b1u ^ key.y * 0x85ebca77u ^ key.z * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12)) * 0x297a2d39u;
    return bits ^ (bits >> 15);
}

float white_noise(vec2 cell, uint seed)
{
    return float(hash_bits(uvec3(uvec2(ivec2(floor(cell))), seed)) >> 8) / 16777216.0;
}

float value_noise(vec2 position, uint seed)
{
    vec2 cell = floor(position);
    vec2 t = smoothstep(0.0, 1.0, position - cell);
    float top = mix(white_noise(cell, seed), white_noise(cell + vec2(1.0, 0.0), seed), t.x);
    float bottom = mix(white_noise(cell + vec2(0.0, 1.0), seed), white_noise(cell + 1.0, seed), t.x);
    return mix(top, bottom, t.y);
}

float fractal_noise(vec2 position, uint seed)
{
    float sum = 0.0, amplitude = 0.5;
    for (uint octave = 0u; octave < 4u; octave++) {
        sum += amplitude * value_noise(position, seed + octave);
        position = mat2(1.6, 1.2, -1.2, 1.6) * position;
        amplitude *= 0.5;
    }
    return sum;
}

mat2 make_rotation(float angle)
{
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

// ------------------------------------------------------------------------------------------------
// Color spaces. Each matrix is written by rows, so it multiplies a vector from the right.
// ------------------------------------------------------------------------------------------------

const mat3 RGB_TO_YIQ = mat3(0.299, 0.587, 0.114,
                             0.5959, -0.2746, -0.3213,
                             0.2115, -0.5227, 0.3112);
const mat3 YIQ_TO_RGB = mat3(1.0, 0.956, 0.619,
                             1.0, -0.272, -0.647,
                             1.0, -1.106, 1.703);
const mat3 RGB_TO_YUV = mat3(0.299, 0.587, 0.114,
                             -0.14713, -0.28886, 0.436,
                             0.615, -0.51499, -0.10001);
const mat3 YUV_TO_RGB = mat3(1.0, 0.0, 1.13983,
                             1.0, -0.39465, -0.58060,
                             1.0, 2.03211, 0.0);
const mat3 SMPTE_C_TO_709 = mat3(0.9395, 0.0502, 0.0103,
                                 0.0178, 0.9658, 0.0164,
                                 -0.0016, -0.0044, 1.0060);
const mat3 EBU_TO_709 = mat3(1.0440, -0.0440, 0.0,
                             0.0, 1.0, 0.0,
                             0.0, 0.0118, 0.9882);
const mat3 NTSC_1953_TO_709 = mat3(1.4862, -0.4036, -0.0826,
                                   -0.0251, 0.9540, 0.0711,
                                   -0.0272, -0.0441, 1.0713);
const mat3 REC_709_TO_2020 = mat3(0.6274, 0.3293, 0.0433,
                                  0.0691, 0.9195, 0.0114,
                                  0.0164, 0.0880, 0.8956);
const mat3 XYZ_TO_709 = mat3(3.2406, -1.5372, -0.4986,
                             -0.9689, 1.8758, 0.0415,
                             0.0557, -0.2040, 1.0570);

vec3 decode_gamma(vec3 color)
{
#if USE_FAST_GAMMA
    return color * color;
#else
    return pow(max(color, 0.0), vec3(parameters.input_gamma));
#endif
}

vec3 encode_gamma(vec3 color)
{
#if USE_FAST_GAMMA
    return sqrt(max(color, 0.0));
#else
    return pow(max(color, 0.0), vec3(1.0 / parameters.output_gamma));
#endif
}

vec3 encode_srgb(vec3 color)
{
    vec3 curve = 1.055 * pow(max(color, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, color * 12.92, lessThanEqual(color, vec3(0.0031308)));
}

vec3 decode_srgb(vec3 color)
{
    vec3 curve = pow((color + 0.055) / 1.055, vec3(2.4));
    return mix(curve, color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

// SMPTE ST 2084.
vec3 encode_perceptual_quantizer(vec3 nits)
{
    const float m1 = 2610.0 / 16384.0, m2 = 2523.0 / 4096.0 * 128.0;
    const float c1 = 3424.0 / 4096.0, c2 = 2413.0 / 4096.0 * 32.0, c3 = 2392.0 / 4096.0 * 32.0;
    vec3 y = pow(saturate(nits / 10000.0), vec3(m1));
    return pow((c1 + c2 * y) / (1.0 + c3 * y), vec3(m2));
}

vec3 convert_rgb_to_hsv(vec3 color)
{
    float value = max_component(color);
    float range = value - min_component(color);
    if (range < 1e-6)
        return vec3(0.0, 0.0, value);
    float hue;
    if (value == color.r)
        hue = (color.g - color.b) / range;
    else if (value == color.g)
        hue = (color.b - color.r) / range + 2.0;
    else
        hue = (color.r - color.g) / range + 4.0;
    return vec3(fract(hue / 6.0), range / value, value);
}

vec3 convert_hsv_to_rgb(vec3 hsv)
{
    vec3 sector = mod(vec3(5.0, 3.0, 1.0) + hsv.x * 6.0, 6.0);
    return hsv.z * (1.0 - hsv.y * saturate(min(sector, 4.0 - sector)));
}

// The white of the CIE daylight locus at `kelvins`, in linear Rec. 709.
vec3 get_daylight_white(float kelvins)
{
    float t = 1000.0 / kelvins;
    float x = kelvins <= 7000.0 ? 0.244063 + t * (0.09911 + t * (2.9678 - t * 4.6070))
                                : 0.237040 + t * (0.24748 + t * (1.9018 - t * 2.0064));
    float y = -3.0 * x * x + 2.87 * x - 0.275;
    vec3 white = vec3(x / y, 1.0, (1.0 - x - y) / y) * XYZ_TO_709;
    return white / max_component(white);
}

// ------------------------------------------------------------------------------------------------
// Cleaning the source
// ------------------------------------------------------------------------------------------------

vec2 get_texel_center(vec2 uv)
{
    return (floor(uv * SOURCE_SIZE) + 0.5) * TEXEL_SIZE;
}

#define SORT_PAIR(a, b) { vec3 lower = min(a, b); b = max(a, b); a = lower; }
#define SORT_TRIPLE(a, b, c) SORT_PAIR(a, b) SORT_PAIR(b, c) SORT_PAIR(a, b)

// Once each row is sorted, the median of nine values is that of the largest minimum, the median of
// the medians, and the smallest maximum.
vec3 filter_median(vec2 center)
{
    vec3 a0 = FETCH(center, -1, -1), a1 = FETCH(center, 0, -1), a2 = FETCH(center, 1, -1);
    vec3 b0 = FETCH(center, -1, 0), b1 = FETCH(center, 0, 0), b2 = FETCH(center, 1, 0);
    vec3 c0 = FETCH(center, -1, 1), c1 = FETCH(center, 0, 1), c2 = FETCH(center, 1, 1);
    SORT_TRIPLE(a0, a1, a2)
    SORT_TRIPLE(b0, b1, b2)
    SORT_TRIPLE(c0, c1, c2)
    SORT_TRIPLE(a1, b1, c1)
    vec3 low = max(a0, max(b0, c0));
    vec3 high = min(a2, min(b2, c2));
    SORT_TRIPLE(low, b1, high)
    return b1;
}

// A perceptual distance, in which luma counts most.
float get_color_distance(vec3 a, vec3 b)
{
    return dot(abs((a - b) * RGB_TO_YUV), vec3(0.75, 0.11, 0.14));
}

bool is_similar(vec3 a, vec3 b)
{
    return get_color_distance(a, b) < parameters.edge_threshold;
}

// Consoles drew transparency as checkerboards and stripes, which a television blurred. Returns the
// blended color, and in alpha the confidence that the texel is part of such a pattern.
vec4 detect_dithering(vec2 center)
{
    vec3 middle = FETCH(center, 0, 0);
    vec3 left = FETCH(center, -1, 0), right = FETCH(center, 1, 0);
    vec3 up = FETCH(center, 0, -1), down = FETCH(center, 0, 1);

    bool alternates_in_row = is_similar(left, right) && !is_similar(middle, left) &&
                             (is_similar(middle, FETCH(center, -2, 0)) ||
                              is_similar(middle, FETCH(center, 2, 0)));
    if (!alternates_in_row)
        return vec4(middle, 0.0);

    float diagonal_count = float(is_similar(middle, FETCH(center, -1, -1))) +
                           float(is_similar(middle, FETCH(center, 1, -1))) +
                           float(is_similar(middle, FETCH(center, -1, 1))) +
                           float(is_similar(middle, FETCH(center, 1, 1)));
    if (diagonal_count >= 2.0)
        return vec4(middle * 0.5 + (left + right + up + down) * 0.125, diagonal_count * 0.25);
    bool is_stripe = is_similar(middle, up) || is_similar(middle, down);
    return vec4(middle * 0.5 + (left + right) * 0.25, is_stripe ? 1.0 : 0.0);
}

// ------------------------------------------------------------------------------------------------
// Scalers
// ------------------------------------------------------------------------------------------------

// Nearest-neighbor scaling by the integer part of the factor, and bilinear scaling by the rest.
vec3 scale_sharp_bilinear(vec2 uv)
{
    vec2 position = uv * SOURCE_SIZE;
    vec2 factor = max(floor(OUTPUT_SIZE * TEXEL_SIZE), 1.0);
    vec2 plateau = 0.5 - 0.5 / factor;
    vec2 offset = fract(position) - 0.5;
    vec2 blend = (offset - clamp(offset, -plateau, plateau)) * factor + 0.5;
    return SAMPLE((floor(position) + blend) * TEXEL_SIZE);
}

// The Mitchell-Netravali family, for the four taps around the fraction `t`.
vec4 get_cubic_weights(float t, float b, float c)
{
    vec4 x = vec4(1.0 + t, t, 1.0 - t, 2.0 - t);
    vec4 inner = ((12.0 - 9.0 * b - 6.0 * c) * x + (-18.0 + 12.0 * b + 6.0 * c)) * x * x +
                 (6.0 - 2.0 * b);
    vec4 outer = (((-b - 6.0 * c) * x + (6.0 * b + 30.0 * c)) * x + (-12.0 * b - 48.0 * c)) * x +
                 (8.0 * b + 24.0 * c);
    return vec4(outer.x, inner.y, inner.z, outer.w) / 6.0;
}

vec4 get_lanczos_weights(float t)
{
    vec4 x = max(PI * vec4(1.0 + t, t, 1.0 - t, 2.0 - t), 1e-4);
    vec4 weights = sin(x) * sin(x * 0.5) / (x * x);
    return weights / dot(weights, vec4(1.0));
}

#define FETCH_ROW(center, y) \
    mat4x3(FETCH(center, -1, y), FETCH(center, 0, y), FETCH(center, 1, y), FETCH(center, 2, y))

vec3 scale_separable(vec2 uv, bool uses_lanczos)
{
    vec2 position = uv * SOURCE_SIZE - 0.5;
    vec2 fraction = fract(position);
    vec2 center = (floor(position) + 0.5) * TEXEL_SIZE;
    vec4 weights_x = uses_lanczos ? get_lanczos_weights(fraction.x)
                                  : get_cubic_weights(fraction.x, 0.0, 0.5);
    vec4 weights_y = uses_lanczos ? get_lanczos_weights(fraction.y)
                                  : get_cubic_weights(fraction.y, 0.0, 0.5);

    mat4x3 row0 = FETCH_ROW(center, -1);
    mat4x3 row1 = FETCH_ROW(center, 0);
    mat4x3 row2 = FETCH_ROW(center, 1);
    mat4x3 row3 = FETCH_ROW(center, 2);
    vec3 color = mat4x3(row0 * weights_x, row1 * weights_x, row2 * weights_x, row3 * weights_x) *
                 weights_y;

    // The negative lobes overshoot at edges, so limit the result to the nearest four texels.
    vec3 low = min_of_four(row1[1], row1[2], row2[1], row2[2]);
    vec3 high = max_of_four(row1[1], row1[2], row2[1], row2[2]);
    return mix(color, clamp(color, low, high), parameters.anti_ringing);
}

#if ENABLE_EDGE_SCALER
// Rounds the corner of the texel that contains the sample. The neighborhood is mirrored so that
// this corner is always the one between e, f, h and i:
//
//       b  c
//    d  e  f  f2
//    g  h  i  i2
//       h3 i3
vec3 scale_along_edges(vec2 uv)
{
    vec2 center = get_texel_center(uv);
    vec2 offset = fract(uv * SOURCE_SIZE) - 0.5;
    vec2 s = vec2(offset.x < 0.0 ? -1.0 : 1.0, offset.y < 0.0 ? -1.0 : 1.0);
    offset = abs(offset);

    vec3 b = FETCH(center, 0, -s.y), c = FETCH(center, s.x, -s.y);
    vec3 d = FETCH(center, -s.x, 0), e = FETCH(center, 0, 0);
    vec3 f = FETCH(center, s.x, 0), f2 = FETCH(center, 2.0 * s.x, 0);
    vec3 g = FETCH(center, -s.x, s.y), h = FETCH(center, 0, s.y);
    vec3 i = FETCH(center, s.x, s.y), i2 = FETCH(center, 2.0 * s.x, s.y);
    vec3 h3 = FETCH(center, 0, 2.0 * s.y), i3 = FETCH(center, s.x, 2.0 * s.y);

    // The image varies less along an edge than across it.
    float along = get_color_distance(e, c) + get_color_distance(e, g) + get_color_distance(i, f2) +
                  get_color_distance(i, h3) + 4.0 * get_color_distance(h, f);
    float across = get_color_distance(h, d) + get_color_distance(h, i3) + get_color_distance(f, b) +
                   get_color_distance(f, i2) + 4.0 * get_color_distance(e, i);
    if (along >= across || is_similar(e, f) || is_similar(e, h))
        return e;

    float shallow_change = get_color_distance(f, g), steep_change = get_color_distance(h, c);
    bool is_shallow = 2.0 * shallow_change <= steep_change && !is_similar(e, g) && !is_similar(d, g);
    bool is_steep = 2.0 * steep_change <= shallow_change && !is_similar(e, c) && !is_similar(b, c);

    vec3 line = vec3(1.0, 1.0, -0.5);
    if (is_shallow)
        line = vec3(0.5, 1.0, -0.25);
    else if (is_steep)
        line = vec3(1.0, 0.5, -0.25);
    float signed_distance = dot(line, vec3(offset, 1.0)) / length(line.xy);
    float pixel_width = SOURCE_SIZE.y * parameters.output_size.w;
    float coverage = smoothstep(-pixel_width, pixel_width, signed_distance);
    return mix(e, get_color_distance(e, f) <= get_color_distance(e, h) ? f : h, coverage);
}
#endif

// Sharpens less where the local contrast is already high.
vec3 sharpen_adaptively(vec2 uv, vec3 color)
{
    vec3 left = FETCH(uv, -1, 0), right = FETCH(uv, 1, 0);
    vec3 up = FETCH(uv, 0, -1), down = FETCH(uv, 0, 1);
    vec3 low = min(color, min_of_four(left, right, up, down));
    vec3 high = max(color, max_of_four(left, right, up, down));
    vec3 headroom = sqrt(saturate(min(low, 1.0 - high) / max(high, 1e-4)));
    vec3 weight = headroom * -0.2 * parameters.sharpness;
    return saturate((color + (left + right + up + down) * weight) / (1.0 + 4.0 * weight));
}

vec3 scale_source(vec2 uv)
{
    vec3 color;
    switch (MODE(scaler_mode)) {
    case SCALER_BICUBIC:
    case SCALER_LANCZOS:
        color = scale_separable(uv, MODE(scaler_mode) == SCALER_LANCZOS);
        break;
#if ENABLE_EDGE_SCALER
    case SCALER_EDGE:
        color = scale_along_edges(uv);
        break;
#endif
    default:
        color = scale_sharp_bilinear(uv);
        break;
    }
    if (parameters.denoise_strength > 0.0)
        color = mix(color, filter_median(get_texel_center(uv)), parameters.denoise_strength);
    if (parameters.dedither_strength > 0.0) {
        vec4 blended = detect_dithering(get_texel_center(uv));
        color = mix(color, blended.rgb, blended.a * parameters.dedither_strength);
    }
    return parameters.sharpness > 0.0 ? sharpen_adaptively(uv, color) : color;
}

// ------------------------------------------------------------------------------------------------
// The analog signal. Each line is modulated at four samples per cycle of the color subcarrier, and
// demodulated again with two low-pass filters.
// ------------------------------------------------------------------------------------------------

#if ENABLE_SIGNAL
// One side of each symmetric filter, from its center.
const float LUMA_TAPS[SIGNAL_TAP_COUNT + 1] = float[](
    0.246094, 0.212036, 0.130615, 0.046265, -0.005127, -0.018311, -0.009644,
    0.001221, 0.005005, 0.003052, 0.000366, -0.000610, -0.000366);
const float CHROMA_TAPS[SIGNAL_TAP_COUNT + 1] = float[](
    0.089233, 0.087036, 0.080688, 0.071167, 0.059692, 0.047485, 0.035889,
    0.025757, 0.017578, 0.011353, 0.006958, 0.004028, 0.002197);

struct Carrier {
    float phase;
    float v_sign; // PAL inverts V on every other line
};

Carrier get_carrier(vec2 position, int standard)
{
    float line = floor(position.y);
    float frame = float(parameters.frame_count & 3u);
    Carrier carrier;
    if (standard == SIGNAL_PAL) {
        carrier.phase = TWO_PI * (position.x * 0.8333 + line * 0.75 + frame * 0.25);
        carrier.v_sign = mod(line, 2.0) < 1.0 ? 1.0 : -1.0;
    } else {
        carrier.phase = TWO_PI * (position.x * 0.6667 + (line + frame) * 0.5);
        carrier.v_sign = 1.0;
    }
    return carrier;
}

// Returns the luma and the modulated chroma, which a composite cable adds together.
vec2 modulate(vec2 position, vec2 subcarrier, int standard)
{
    vec3 rgb = SAMPLE(position * TEXEL_SIZE);
    vec3 components = rgb * (standard == SIGNAL_PAL ? RGB_TO_YUV : RGB_TO_YIQ);
    float noise = white_noise(position * vec2(3.0, 1.0), parameters.frame_count) - 0.5;
    return vec2(components.x + noise * parameters.signal_noise, dot(components.yz, subcarrier));
}

vec3 demodulate_line(vec2 position, int standard)
{
    float cross_talk = standard == SIGNAL_SVIDEO ? 0.0 : parameters.artifact_strength;
    vec3 sum = vec3(0.0), weight_sum = vec3(0.0);
    for (int tap = -SIGNAL_TAP_COUNT; tap <= SIGNAL_TAP_COUNT; tap++) {
        vec2 tap_position = position + vec2(float(tap) * 0.375, 0.0);
        Carrier carrier = get_carrier(tap_position, standard);
        vec2 subcarrier = vec2(cos(carrier.phase), sin(carrier.phase) * carrier.v_sign);
        vec2 signal = modulate(tap_position, subcarrier, standard);
        signal += signal.yx * cross_talk;

        int luma_index = min(int(float(abs(tap)) * parameters.luma_bandwidth), SIGNAL_TAP_COUNT);
        int chroma_index =
            min(int(float(abs(tap)) * parameters.chroma_bandwidth * 2.0), SIGNAL_TAP_COUNT);
        vec3 weight = vec3(LUMA_TAPS[luma_index], vec2(CHROMA_TAPS[chroma_index]));
        sum += vec3(signal.x, 2.0 * signal.y * subcarrier) * weight;
        weight_sum += weight;
    }
    return sum / weight_sum;
}

vec3 decode_signal(vec2 uv, int standard)
{
    vec2 position = uv * SOURCE_SIZE;
    vec3 components = demodulate_line(position, standard);
    if (standard != SIGNAL_PAL)
        return components * YIQ_TO_RGB;
    // The delay line averages the chroma of two lines, which cancels errors of phase.
    components.yz = 0.5 * (components.yz + demodulate_line(position - vec2(0.0, 1.0), standard).yz);
    return components * YUV_TO_RGB;
}

// A reflection of the broadcast arrives late, and repeats with alternating sign.
vec3 add_ghosts(vec2 uv, vec3 color)
{
    float strength = parameters.ghost_strength, total = 1.0;
    for (int echo = 1; echo <= 3; echo++) {
        color += get_luma(FETCH(uv, -parameters.ghost_offset * float(echo), 0)) * strength;
        total += strength;
        strength *= -0.4;
    }
    return color / total;
}
#endif

#if ENABLE_TAPE
// The horizontal error of a worn tape: slow wow, jitter of each line, a crease that drifts
// upward, and the switch between the heads at the bottom of the picture.
vec2 distort_tape(vec2 uv)
{
    float time = get_time();
    float line = floor(uv.y * SOURCE_SIZE.y);
    float wow = (value_noise(vec2(uv.y * 3.0, time * 0.7), 11u) - 0.5) * 0.006;
    float jitter = (white_noise(vec2(line, 0.0), parameters.frame_count) - 0.5) * 0.002;
    float crease = smoothstep(0.985, 1.0, sin(uv.y * 5.0 + time * 0.9));
    float head_switch = smoothstep(0.97, 1.0, uv.y);
    uv.x += parameters.tape_wear * (wow + jitter * (1.0 + 12.0 * crease) + head_switch * 0.04);
    return uv;
}

vec3 add_tape_defects(vec2 uv, vec3 color)
{
    vec3 yiq = color * RGB_TO_YIQ;

    // A tape records chroma with less bandwidth, and later than luma.
    vec3 smeared = FETCH(uv, -1, 0) * 0.3 + FETCH(uv, -2.5, 0) * 0.3 + FETCH(uv, -4, 0) * 0.25 +
                   FETCH(uv, -6, -1) * 0.15;
    yiq.yz = mix(yiq.yz, (smeared * RGB_TO_YIQ).yz, parameters.tape_wear);
    float phase_error = value_noise(vec2(uv.y * 40.0, get_time() * 8.0), 23u) - 0.5;
    yiq.yz = make_rotation(phase_error * 0.3 * parameters.tape_wear) * yiq.yz;

    // Dropouts are white streaks that fade to the right.
    vec2 streak = uv * vec2(12.0, SOURCE_SIZE.y);
    if (white_noise(streak, parameters.frame_count + 97u) > 1.0 - 0.002 * parameters.tape_wear)
        yiq = mix(yiq, vec3(1.0, 0.0, 0.0), exp(-4.0 * fract(streak.x)));
    return yiq * YIQ_TO_RGB;
}
#endif

#if ENABLE_TEST_PATTERNS
vec3 draw_color_bars(vec2 uv)
{
    const vec3 bars[7] = vec3[](vec3(1, 1, 1), vec3(1, 1, 0), vec3(0, 1, 1), vec3(0, 1, 0),
                                vec3(1, 0, 1), vec3(1, 0, 0), vec3(0, 0, 1));
    int index = min(int(uv.x * 7.0), 6);
    if (uv.y < 0.67)
        return bars[index] * 0.75;
    if (uv.y < 0.75)
        return (index & 1) == 0 ? bars[6 - index] * 0.75 : vec3(0.0);
    return vec3(floor(uv.x * 16.0) / 15.0);
}

vec3 draw_convergence_grid(vec2 uv)
{
    vec2 cell = mod(floor(uv * SOURCE_SIZE), 16.0);
    bool is_line = cell.x == 0.0 || cell.y == 0.0;
    bool is_dot = cell.x == 8.0 && cell.y == 8.0;
    return vec3(is_line || is_dot ? 1.0 : 0.0);
}
#endif

// ------------------------------------------------------------------------------------------------
// Color grading
// ------------------------------------------------------------------------------------------------

#if ENABLE_COLOR_TABLE
// The table is a row of square slices, one for each level of blue.
vec3 fetch_table_entry(ivec3 index, int size)
{
    return texelFetch(color_table, ivec2(index.b * size + index.r, index.g), 0).rgb;
}

// Tetrahedral interpolation keeps grays neutral, unlike trilinear interpolation.
vec3 apply_color_table(vec3 color)
{
    int size = textureSize(color_table, 0).y;
    vec3 position = saturate(color) * float(size - 1);
    ivec3 base = min(ivec3(position), size - 2);
    vec3 t = position - vec3(base);

    ivec3 first, second;
    vec3 sorted;
    if (t.r >= t.g && t.g >= t.b) {
        first = ivec3(1, 0, 0), second = ivec3(1, 1, 0), sorted = t.rgb;
    } else if (t.r >= t.b && t.b >= t.g) {
        first = ivec3(1, 0, 0), second = ivec3(1, 0, 1), sorted = t.rbg;
    } else if (t.b >= t.r && t.r >= t.g) {
        first = ivec3(0, 0, 1), second = ivec3(1, 0, 1), sorted = t.brg;
    } else if (t.g >= t.r && t.r >= t.b) {
        first = ivec3(0, 1, 0), second = ivec3(1, 1, 0), sorted = t.grb;
    } else if (t.g >= t.b) {
        first = ivec3(0, 1, 0), second = ivec3(0, 1, 1), sorted = t.gbr;
    } else {
        first = ivec3(0, 0, 1), second = ivec3(0, 1, 1), sorted = t.bgr;
    }
    return fetch_table_entry(base, size) * (1.0 - sorted.x) +
           fetch_table_entry(base + first, size) * (sorted.x - sorted.y) +
           fetch_table_entry(base + second, size) * (sorted.y - sorted.z) +
           fetch_table_entry(base + 1, size) * sorted.z;
}
#endif

// Takes a gamma-encoded color, and returns linear light.
vec3 grade_color(vec3 color)
{
    vec3 yiq = color * RGB_TO_YIQ;
    yiq.yz = make_rotation(radians(parameters.hue_shift)) * yiq.yz * parameters.saturation;
    yiq.x = mix(yiq.x, smoothstep(0.0, 1.0, yiq.x), parameters.contrast);
    yiq.x = parameters.black_level + yiq.x * (1.0 - parameters.black_level);
    color = saturate(yiq * YIQ_TO_RGB);

    if (parameters.vibrance != 0.0) {
        vec3 hsv = convert_rgb_to_hsv(color);
        hsv.y = saturate(hsv.y * (1.0 + parameters.vibrance * (1.0 - hsv.y)));
        color = convert_hsv_to_rgb(hsv);
    }
#if ENABLE_COLOR_TABLE
    if (parameters.table_strength > 0.0)
        color = mix(color, apply_color_table(color), parameters.table_strength);
#endif
    return decode_gamma(color);
}

vec3 convert_phosphor_gamut(vec3 color)
{
    int gamut = MODE(phosphor_gamut);
    if (gamut == 1)
        color *= SMPTE_C_TO_709;
    else if (gamut == 2)
        color *= EBU_TO_709;
    else if (gamut == 3)
        color *= NTSC_1953_TO_709;

    // Desaturates a color outside the gamut instead of clipping it, which would change its hue.
    float luminance = dot(color, vec3(0.2126, 0.7152, 0.0722));
    float lowest = min_component(color);
    if (lowest < 0.0)
        color = mix(color, vec3(luminance), -lowest / max(luminance - lowest, 1e-5));
    return color * get_daylight_white(parameters.white_temperature);
}

// The linear light that the video amplifier requests at `uv`.
vec3 get_video(vec2 uv)
{
#if ENABLE_TEST_PATTERNS
    return grade_color(uv.x < 0.5 ? draw_color_bars(uv * vec2(2.0, 1.0)) : draw_convergence_grid(uv));
#else
    vec3 color;
#if ENABLE_SIGNAL
    if (MODE(signal_mode) != SIGNAL_RGB)
        color = add_ghosts(uv, decode_signal(uv, MODE(signal_mode)));
    else
#endif
        color = scale_source(uv);
#if ENABLE_TAPE
    if (parameters.tape_wear > 0.0)
        color = add_tape_defects(uv, color);
#endif
    return grade_color(color);
#endif
}

// ------------------------------------------------------------------------------------------------
// The electron beam
// ------------------------------------------------------------------------------------------------

// A generalized Gaussian whose width grows with the current. `offset` is in lines, for each gun.
vec3 get_beam_profile(vec3 color, vec3 offset)
{
    vec3 current = sqrt(saturate(color));
    vec3 width = mix(vec3(parameters.beam_min_width), vec3(parameters.beam_max_width), current);
    vec3 shape = mix(vec3(2.0), vec3(parameters.beam_shape), current);
    vec3 falloff = exp(-pow(abs(offset) / (width * 1.41421356), shape));
    return color * falloff / (width * 2.50662827);
}

// Integrates the profile over the height of a pixel with Simpson's rule, against moire.
vec3 integrate_beam(vec3 color, vec3 offset, float pixel_height)
{
    return (get_beam_profile(color, offset - 0.5 * pixel_height) +
            4.0 * get_beam_profile(color, offset) +
            get_beam_profile(color, offset + 0.5 * pixel_height)) / 6.0;
}

vec3 draw_scanlines(vec2 uv)
{
    int interlace_mode = SOURCE_SIZE.y > 350.0 ? MODE(interlace_mode) : 0;
    float line_spacing = interlace_mode == 1 ? 2.0 : 1.0;
    float field = interlace_mode == 1 ? float(parameters.frame_count & 1u) : 0.0;
    float position = (uv.y * SOURCE_SIZE.y - 0.5 - field) / line_spacing;
    float pixel_height = SOURCE_SIZE.y * parameters.output_size.w / line_spacing;

    // The guns diverge more toward the edges of the tube.
    vec2 radial = (uv - 0.5) * 2.0;
    vec2 divergence = vec2(parameters.convergence_x, parameters.convergence_y) *
                      (0.5 + 0.5 * dot(radial, radial));

    vec3 sum = vec3(0.0);
    for (int i = 0; i < 2; i++) {
        float line = floor(position) + float(i);
        vec2 line_uv = vec2(uv.x, (line * line_spacing + field + 0.5) * TEXEL_SIZE.y);
        vec3 color = get_video(line_uv);
        if (divergence.x != 0.0) {
            vec3 gradient = decode_gamma(FETCH(line_uv, 0.5, 0)) - decode_gamma(FETCH(line_uv, -0.5, 0));
            color = max(color + gradient * vec3(divergence.x, 0.0, -divergence.x), 0.0);
        }
        if (interlace_mode == 2)
            color = mix(color, decode_gamma(FETCH(line_uv, 0, 1)), 0.5);
        vec3 offset = position - line + vec3(divergence.y, 0.0, -divergence.y);
        sum += integrate_beam(color, offset, pixel_height);
    }
    return sum;
}

// Green decays most slowly, and blue fastest.
vec3 add_afterglow(vec2 uv, vec3 color)
{
    vec3 previous = decode_gamma(textureLod(previous_image, uv, 0.0).rgb);
    return max(color, previous * parameters.persistence * vec3(0.8, 1.0, 0.6));
}

// ------------------------------------------------------------------------------------------------
// The phosphor mask
// ------------------------------------------------------------------------------------------------

vec3 select_phosphor(int index)
{
    return mix(vec3(parameters.mask_dark), vec3(parameters.mask_light),
               equal(ivec3(index), ivec3(0, 1, 2)));
}

vec3 get_mask(vec2 pixel)
{
    ivec2 cell = ivec2(pixel / parameters.mask_size);
    float dark = parameters.mask_dark, light = parameters.mask_light;
    switch (MODE(mask_mode)) {
    case 1: // an aperture grille
        return select_phosphor(cell.x % 3);
    case 2: { // slots, staggered between neighboring triads
        int height = MODE(slot_height);
        int row = cell.y + ((cell.x / 3) & 1) * height;
        return select_phosphor(cell.x % 3) * (row % (2 * height) == 0 ? dark : 1.0);
    }
    case 3: // triangles of dots
        return select_phosphor(((cell.x + (cell.y & 1) * 3) / 2) % 3);
    case 4: // magenta and green, which spaces the subpixels of an RGB panel evenly
        return (cell.x & 1) == 0 ? vec3(light, dark, light) : vec3(dark, light, dark);
    case 5: { // red, yellow, cyan and blue
        const vec3 pattern[4] = vec3[](vec3(1, 0, 0), vec3(1, 1, 0), vec3(0, 1, 1), vec3(0, 0, 1));
        return mix(vec3(dark), vec3(light), pattern[cell.x & 3]);
    }
    default:
        return vec3(1.0);
    }
}

// The display can't be brighter than white, so the mask fades where it would clip.
vec3 apply_mask(vec3 color, vec2 pixel, float headroom)
{
    vec3 masked = color * get_mask(pixel);
    vec3 excess = saturate(color * parameters.mask_light / headroom - 1.0);
    return mix(masked, color, excess);
}

// ------------------------------------------------------------------------------------------------
// Light that scatters in the glass
// ------------------------------------------------------------------------------------------------

#define BLURRED(uv, lod) decode_srgb(textureLod(blurred_image, uv, lod).rgb)

vec3 gather_glow(vec2 uv)
{
    vec3 sum = vec3(0.0);
    float weight_sum = 0.0;
    for (int y = -GLOW_RADIUS; y <= GLOW_RADIUS; y += 2) {
        for (int x = -GLOW_RADIUS; x <= GLOW_RADIUS; x += 2) {
            vec2 offset = vec2(x, y);
            float weight = exp(-dot(offset, offset) / float(GLOW_RADIUS * GLOW_RADIUS));
            sum += BLURRED(uv + offset * TEXEL_SIZE, 0.0) * weight;
            weight_sum += weight;
        }
    }
    return sum / weight_sum;
}

// Total internal reflection in the faceplate draws a ring around bright spots.
vec3 gather_halation(vec2 uv)
{
    vec2 radius = 9.0 * TEXEL_SIZE;
    vec3 sum = BLURRED(uv + radius * vec2(1.0, 0.0), 2.0);
    sum += BLURRED(uv + radius * vec2(0.5, 0.866025), 2.0);
    sum += BLURRED(uv + radius * vec2(-0.5, 0.866025), 2.0);
    sum += BLURRED(uv + radius * vec2(-1.0, 0.0), 2.0);
    sum += BLURRED(uv + radius * vec2(-0.5, -0.866025), 2.0);
    sum += BLURRED(uv + radius * vec2(0.5, -0.866025), 2.0);
    return sum / 6.0;
}

vec3 add_scattered_light(vec2 uv, vec3 color)
{
    vec3 glow = gather_glow(uv);
    float level = max_component(glow);
    float knee = clamp(level - parameters.bloom_threshold + 0.1, 0.0, 0.2);
    float bloom = max(knee * knee / 0.4, level - parameters.bloom_threshold) / max(level, 1e-4);
    color += glow * parameters.glow_strength * (1.0 + 2.0 * bloom);
    return mix(color, vec3(get_luma(gather_halation(uv))), parameters.halation_strength);
}

// ------------------------------------------------------------------------------------------------
// The shape of the tube, and the cabinet
// ------------------------------------------------------------------------------------------------

// Casts a ray at a sphere, or at a cylinder if `axes.y` is 0, whose front touches the origin.
// Returns the arc lengths from the center of the screen to the intersection.
vec2 intersect_tube(vec2 point, vec2 axes)
{
    float radius = parameters.curvature_radius;
    vec3 origin = vec3(0.0, 0.0, parameters.view_distance);
    vec3 direction = normalize(vec3(point, 0.0) - origin);
    mat2 yaw = make_rotation(parameters.tilt_x), pitch = make_rotation(parameters.tilt_y);
    origin.xz = yaw * origin.xz;
    origin.yz = pitch * origin.yz;
    direction.xz = yaw * direction.xz;
    direction.yz = pitch * direction.yz;

    vec3 scale = vec3(axes, 1.0);
    vec3 from_center = (origin + vec3(0.0, 0.0, radius)) * scale;
    float a = dot(direction * scale, direction * scale);
    float b = dot(from_center, direction * scale);
    float discriminant = b * b - a * (dot(from_center, from_center) - radius * radius);
    if (discriminant < 0.0)
        return point * 100.0;
    vec3 hit = origin + direction * (-b - sqrt(discriminant)) / a;
    return mix(hit.xy, radius * asin(clamp(hit.xy / radius, -1.0, 1.0)), axes);
}

vec2 warp_screen(vec2 uv)
{
    vec2 aspect = vec2(1.0, OUTPUT_SIZE.y / OUTPUT_SIZE.x);
    vec2 point = (uv - 0.5) * aspect * (1.0 + 2.0 * parameters.bezel_width);
    int mode = MODE(curvature_mode);
    if (mode == 1)
        point *= 1.0 + point.yx * point.yx / parameters.curvature_radius;
    else if (mode >= 2)
        point = intersect_tube(point, vec2(1.0, mode == 2 ? 1.0 : 0.0));
    return point / (aspect * parameters.overscan) + 0.5;
}

// The signed distance to the rounded outline of the picture, in screen widths.
float get_outline_distance(vec2 uv)
{
    vec2 aspect = vec2(1.0, OUTPUT_SIZE.y / OUTPUT_SIZE.x);
    vec2 q = (abs(uv - 0.5) - 0.5) * aspect + parameters.corner_radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - parameters.corner_radius;
}

float get_vignette(vec2 uv)
{
    vec2 edge = saturate(uv * (1.0 - uv) * 4.0);
    float hum = 1.0 - parameters.hum_bar * smoothstep(0.6, 1.0, sin(TWO_PI * uv.y - get_time()));
    return pow(max(edge.x * edge.y, 1e-5), parameters.vignette_strength) * hum;
}

#if ENABLE_BEZEL
vec3 draw_bezel(vec2 uv, float outline_distance)
{
    float depth = saturate(outline_distance / max(parameters.bezel_width, 1e-4));
    vec2 slope = vec2(get_outline_distance(uv + vec2(0.001, 0.0)),
                      get_outline_distance(uv + vec2(0.0, 0.001))) - outline_distance;
    vec3 normal = normalize(vec3(-slope * 1000.0 * (1.0 - smoothstep(0.8, 1.0, depth)), 1.0));

    const vec3 lamp = vec3(-0.267261, -0.534522, 0.801784);
    float texture_noise = fractal_noise(uv * OUTPUT_SIZE * 0.4, 5u);
    vec3 plastic = vec3(0.018, 0.018, 0.02) * (0.8 + 0.4 * texture_noise);
    float highlight = pow(saturate(reflect(-lamp, normal).z), 24.0) * 0.02;
    vec3 color = plastic * (0.3 + saturate(dot(normal, lamp))) + highlight;

    // The inner wall mirrors the picture, more blurred with distance.
    vec2 mirrored = 1.0 - abs(1.0 - abs(uv));
    vec3 reflection = BLURRED(mirrored, 1.0 + 3.0 * depth);
    return color + reflection * parameters.reflection_strength * (1.0 - depth) * (1.0 - depth);
}
#endif

// ------------------------------------------------------------------------------------------------
// Output
// ------------------------------------------------------------------------------------------------

const float BAYER_MATRIX[16] = float[](0.0, 8.0, 2.0, 10.0, 12.0, 4.0, 14.0, 6.0,
                                       3.0, 11.0, 1.0, 9.0, 15.0, 7.0, 13.0, 5.0);

// Leaves values below 80% of `peak` unchanged, and approaches `peak` above that.
vec3 compress_highlights(vec3 color, float peak)
{
    float knee = 0.8 * peak;
    vec3 excess = max(color - knee, 0.0) / (peak - knee);
    return min(color, knee) + (peak - knee) * excess / (1.0 + excess);
}

vec3 encode_output(vec3 color, float headroom)
{
    color = compress_highlights(max(color, 0.0), headroom);
    int mode = MODE(output_mode);
#if ENABLE_HDR
    if (mode == 2)
        return encode_perceptual_quantizer(color * REC_709_TO_2020 * parameters.paper_white_nits);
    if (mode == 3)
        return color * parameters.paper_white_nits / 80.0;
#endif
    color = mode == 1 ? encode_srgb(color) : encode_gamma(color);
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    return color + (BAYER_MATRIX[cell.y * 4 + cell.x] - 7.5) / (16.0 * 255.0);
}

void main()
{
    vec2 uv = warp_screen(screen_uv);
    float outline_distance = get_outline_distance(uv);
    float coverage = saturate(0.5 - outline_distance / max(fwidth(outline_distance), 1e-6));
    float headroom = MODE(output_mode) >= 2 ? parameters.peak_nits / parameters.paper_white_nits : 1.0;

    vec3 color = vec3(0.0);
    if (coverage > 0.0) {
        vec2 video_uv = uv;
#if ENABLE_TAPE
        if (parameters.tape_wear > 0.0)
            video_uv = distort_tape(uv);
#endif
        color = add_afterglow(video_uv, draw_scanlines(video_uv)) * parameters.brightness;
        color = apply_mask(color, gl_FragCoord.xy, headroom);
        color = add_scattered_light(uv, color);
        color = convert_phosphor_gamut(color) * get_vignette(uv);
    }
#if ENABLE_BEZEL
    if (coverage < 1.0)
        color = mix(draw_bezel(uv, outline_distance), color, coverage);
#else
    color *= coverage;
#endif

    float grain = white_noise(gl_FragCoord.xy, parameters.frame_count) +
                  white_noise(gl_FragCoord.yx, parameters.frame_count + 1u) - 1.0;
    color *= 1.0 + grain * parameters.grain_strength;
    out_color = vec4(encode_output(color, headroom), 1.0);
}
