// Evaluates the material's textures and parameters.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "math.glsl"
#include "scene_data.glsl"

MATERIAL_BINDING(0) uniform Material {
    vec4 base_color;
    vec3 emission;
    float alpha_cutoff;
    vec4 uv_transform;
    float roughness;
    float metallic;
    float reflectance;
    float normal_strength;
    float occlusion_strength;
    float height_scale;
    float detail_scale;
    float triplanar_sharpness;
    vec3 sheen_color;
    float sheen_roughness;
    vec3 subsurface_color;
    float thickness;
    float clearcoat;
    float clearcoat_roughness;
    float anisotropy;
    float transmission;
    float refraction_index;
} material;

MATERIAL_BINDING(1) uniform sampler2D base_color_map;
#ifdef NORMAL_MAP
MATERIAL_BINDING(2) uniform sampler2D normal_map;
#endif
#ifdef ORM_MAP
MATERIAL_BINDING(3) uniform sampler2D orm_map; // occlusion, roughness, metallic
#endif
#ifdef EMISSION_MAP
MATERIAL_BINDING(4) uniform sampler2D emission_map;
#endif
#ifdef PARALLAX
MATERIAL_BINDING(5) uniform sampler2D height_map;
#endif
#ifdef DETAIL_MAP
MATERIAL_BINDING(6) uniform sampler2D detail_map; // normal in rg, brightness in b
#endif

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 geometric_normal;
    vec3 albedo;
    vec3 emission;
    vec3 f0;
    float alpha;
    float roughness;
    float metallic;
    float reflectance;
    float occlusion;
#ifdef ANISOTROPY
    vec3 tangent;
    vec3 bitangent;
#endif
#ifdef TRANSMISSION
    float transmission;
#endif
};

#ifdef TRIPLANAR
vec4 sample_triplanar(sampler2D map)
{
    vec3 weights = pow(abs(in_normal), vec3(material.triplanar_sharpness));
    weights /= weights.x + weights.y + weights.z;
    vec3 p = in_position * material.uv_transform.x;
    return texture(map, p.zy) * weights.x + texture(map, p.xz) * weights.y +
           texture(map, p.xy) * weights.z;
}
#define SAMPLE_MATERIAL(map, uv) sample_triplanar(map)
#else
#define SAMPLE_MATERIAL(map, uv) texture(map, uv)
#endif

#ifdef PARALLAX
// Marches the height field, and interpolates between the last two steps.
vec2 apply_parallax(vec2 uv, vec3 tangent_view)
{
    vec2 dx = dFdx(uv), dy = dFdy(uv);
    float step_count = mix(float(PARALLAX_STEP_COUNT), 4.0, abs(tangent_view.z));
    vec2 uv_step = tangent_view.xy / max(tangent_view.z, 0.2) * material.height_scale / step_count;
    float ray_depth = 0.0, previous_gap = 0.0;
    for (int i = 0; i < PARALLAX_STEP_COUNT; i++) {
        float gap = 1.0 - textureGrad(height_map, uv, dx, dy).r - ray_depth;
        if (gap <= 0.0)
            return uv + uv_step * gap / min(gap - previous_gap, -EPSILON);
        previous_gap = gap;
        ray_depth += 1.0 / step_count;
        uv -= uv_step;
    }
    return uv;
}
#endif

#ifdef DECALS
struct Decal {
    mat4 world_to_decal;
    vec4 atlas_rectangle;
    vec4 color;
    vec3 normal;
    float roughness;
};
FRAME_BUFFER(12) Decals { Decal decals[]; };
FRAME_BINDING(13) uniform sampler2D decal_atlas;

void apply_decals(inout Surface surface)
{
    for (uint i = 0u; i < scene.decal_count; i++) {
        vec3 local = (decals[i].world_to_decal * vec4(surface.position, 1.0)).xyz;
        if (any(greaterThan(abs(local), vec3(1.0))))
            continue;
        vec4 rectangle = decals[i].atlas_rectangle;
        vec2 uv = rectangle.xy + (local.xy * 0.5 + 0.5) * rectangle.zw;
        vec4 color = textureLod(decal_atlas, uv, 0.0) * decals[i].color;
        float facing = smoothstep(0.1, 0.4, dot(surface.geometric_normal, decals[i].normal));
        float weight = color.a * facing * (1.0 - square(local.z));
        surface.albedo = mix(surface.albedo, color.rgb, weight);
        surface.roughness = mix(surface.roughness, decals[i].roughness, weight);
    }
}
#endif

Surface evaluate_material(vec3 view)
{
    Surface surface;
    surface.position = in_position;
    surface.geometric_normal = normalize(in_normal);
#ifdef DOUBLE_SIDED
    if (!gl_FrontFacing)
        surface.geometric_normal = -surface.geometric_normal;
#endif
    surface.normal = surface.geometric_normal;
    vec2 uv = in_uv * material.uv_transform.xy + material.uv_transform.zw;

#ifdef HAS_TANGENTS
    vec3 tangent = normalize(in_tangent.xyz - surface.normal * dot(in_tangent.xyz, surface.normal));
    mat3 frame = mat3(tangent, cross(surface.normal, tangent) * in_tangent.w, surface.normal);
    vec3 tangent_normal = vec3(0.0, 0.0, 1.0);
#endif
#ifdef PARALLAX
    uv = apply_parallax(uv, view * frame);
#endif

    vec4 base_color = SAMPLE_MATERIAL(base_color_map, uv) * material.base_color * draw.tint;
#ifdef VERTEX_COLOR
    base_color *= in_color;
#endif
#ifdef NORMAL_MAP
    tangent_normal = unpack_normal(SAMPLE_MATERIAL(normal_map, uv).rg, material.normal_strength);
#endif
#ifdef DETAIL_MAP
    vec3 detail = texture(detail_map, uv * material.detail_scale).rgb;
    base_color.rgb *= detail.b * 2.0;
    vec3 detail_normal = unpack_normal(detail.rg, 1.0);
    tangent_normal = vec3(tangent_normal.xy + detail_normal.xy, tangent_normal.z * detail_normal.z);
#endif
#ifdef HAS_TANGENTS
    surface.normal = normalize(frame * tangent_normal);
#endif
#ifdef ANISOTROPY
    surface.bitangent = normalize(cross(surface.normal, frame[0]));
    surface.tangent = cross(surface.bitangent, surface.normal);
#endif

    surface.albedo = base_color.rgb;
    surface.alpha = base_color.a;
    surface.roughness = material.roughness;
    surface.metallic = material.metallic;
    surface.reflectance = material.reflectance;
    surface.occlusion = 1.0;
    surface.emission = material.emission;
#ifdef ORM_MAP
    vec3 orm = SAMPLE_MATERIAL(orm_map, uv).rgb;
    surface.occlusion = mix(1.0, orm.r, material.occlusion_strength);
    surface.roughness *= orm.g;
    surface.metallic *= orm.b;
#endif
#ifdef EMISSION_MAP
    surface.emission *= SAMPLE_MATERIAL(emission_map, uv).rgb;
#endif
#ifdef TRANSMISSION
    surface.transmission = material.transmission * (1.0 - surface.metallic);
#endif
#ifdef DECALS
    apply_decals(surface);
#endif
#ifdef WET_SURFACES
    float wetness = scene.wetness * saturate(surface.geometric_normal.y * 2.0);
    surface.albedo *= mix(1.0, 0.4, wetness * surface.roughness);
    surface.roughness = mix(surface.roughness, 0.08, wetness);
#endif

#ifndef LOW_QUALITY
    // Widens the highlight where the normal varies within a pixel.
    vec3 normal_dx = dFdx(surface.normal), normal_dy = dFdy(surface.normal);
    float variance = 0.25 * (dot(normal_dx, normal_dx) + dot(normal_dy, normal_dy));
    surface.roughness = sqrt(square(surface.roughness) + min(variance, 0.18));
#endif
    surface.roughness = clamp(surface.roughness, 0.045, 1.0);
    surface.f0 = mix(vec3(0.16 * square(surface.reflectance)), surface.albedo, surface.metallic);
    return surface;
}

#endif
