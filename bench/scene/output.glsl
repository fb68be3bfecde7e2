// Tone mapping and encoding, for targets that have no post-processing pass.
#ifndef OUTPUT_GLSL
#define OUTPUT_GLSL

#include "math.glsl"
#include "scene_data.glsl"

vec4 encode_output(vec3 color, float alpha)
{
    color *= camera.exposure;
#if TONE_MAP == TONE_MAP_REINHARD
    color /= 1.0 + get_luminance(color);
#elif TONE_MAP == TONE_MAP_FILMIC
    color = saturate(color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14));
#endif
#ifdef SRGB_OUTPUT
    color = mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92,
                lessThan(color, vec3(0.0031308)));
    color += (interleaved_gradient_noise(gl_FragCoord.xy) - 0.5) / 255.0;
#endif
#if ALPHA_MODE == ALPHA_BLEND
    color *= alpha;
#endif
    return vec4(color, alpha);
}

#endif
