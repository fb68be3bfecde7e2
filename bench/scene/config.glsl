// Defaults for the feature macros, and the macros that follow from them.
#ifndef CONFIG_GLSL
#define CONFIG_GLSL

#define PASS_COLOR 0
#define PASS_GBUFFER 1
#define PASS_DEPTH 2
#ifndef PASS
#define PASS PASS_COLOR
#endif

#define ALPHA_OPAQUE 0
#define ALPHA_MASK 1
#define ALPHA_HASH 2
#define ALPHA_BLEND 3
#ifndef ALPHA_MODE
#define ALPHA_MODE ALPHA_OPAQUE
#endif

#define SHADOW_NONE 0
#define SHADOW_HARD 1
#define SHADOW_PCF 2
#define SHADOW_PCSS 3
#ifndef SHADOW_FILTER
#define SHADOW_FILTER SHADOW_PCF
#endif

#define FOG_NONE 0
#define FOG_DISTANCE 1
#define FOG_HEIGHT 2
#define FOG_VOLUMETRIC 3
#ifndef FOG_MODE
#define FOG_MODE FOG_NONE
#endif

#define TONE_MAP_NONE 0
#define TONE_MAP_REINHARD 1
#define TONE_MAP_FILMIC 2
#ifndef TONE_MAP
#define TONE_MAP TONE_MAP_NONE
#endif

#ifdef LOW_QUALITY
#define SHADOW_SAMPLE_COUNT 4
#define PARALLAX_STEP_COUNT 8
#define MAX_SUN_COUNT 1
#else
#define SHADOW_SAMPLE_COUNT 16
#define PARALLAX_STEP_COUNT 32
#define MAX_SUN_COUNT 4
#endif
#define CASCADE_COUNT 4

#if defined(NORMAL_MAP) || defined(ANISOTROPY) || defined(PARALLAX) || defined(DETAIL_MAP)
#define HAS_TANGENTS
#endif
#if defined(TRIPLANAR) && defined(PARALLAX)
#error "PARALLAX requires texture coordinates, which TRIPLANAR replaces"
#endif

#define FRAME_BINDING(n) layout(set = 0, binding = n)
#define FRAME_BUFFER(n) layout(set = 0, binding = n, std430) readonly buffer
#define MATERIAL_BINDING(n) layout(set = 1, binding = n)

#endif
