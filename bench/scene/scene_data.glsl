// The interface with the vertex stage, and the resources of a frame.
#ifndef SCENE_DATA_GLSL
#define SCENE_DATA_GLSL

#include "config.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
#ifdef HAS_TANGENTS
layout(location = 3) in vec4 in_tangent; // w is the handedness
#endif
#ifdef VERTEX_COLOR
layout(location = 4) in vec4 in_color;
#endif
#ifdef LIGHTMAP
layout(location = 5) in vec2 in_lightmap_uv;
#endif
#ifdef MOTION_VECTORS
layout(location = 6) in vec4 in_clip_position;
layout(location = 7) in vec4 in_previous_clip_position;
#endif

struct SunLight {
    vec3 direction; // toward the light
    float angular_radius;
    vec3 color;
    float shadow_opacity;
    vec4 cascade_ends;
    vec4 depth_biases;
    mat4 shadow_matrices[CASCADE_COUNT];
};

struct LocalLight {
    vec3 position;
    float inverse_range;
    vec3 color;
    float source_radius;
    vec3 direction;
    float cone_scale; // 0 for a point light
    float cone_offset;
    float depth_bias;
    int shadow_layer; // negative without a shadow
    uint layer_mask;
    vec4 cookie_rectangle;
    mat4 shadow_matrix;
};

FRAME_BINDING(0) uniform Camera {
    mat4 view;
    mat4 projection;
    mat4 view_projection;
    vec3 position;
    float exposure;
    vec4 jitter; // of this frame, and of the previous one
    vec2 viewport_size;
    float near_plane;
    float far_plane;
    uint frame_index;
} camera;

FRAME_BINDING(1) uniform Scene {
    SunLight suns[MAX_SUN_COUNT];
    vec4 irradiance[9]; // spherical harmonics
    vec3 fog_color;
    float fog_density;
    float fog_height;
    float fog_falloff;
    float fog_sun_scatter;
    float sky_mip_count;
    uvec3 cluster_counts;
    uint sun_count;
    uint probe_count;
    uint decal_count;
    float wetness;
} scene;

layout(push_constant) uniform Draw {
    vec4 tint;
    vec4 lightmap_rectangle;
    uvec2 light_indices; // eight bytes
    uint light_count;
    uint layer_mask;
    float lod_fade;
} draw;

#endif
