// The reflectance model. `alpha` is the square of the perceptual roughness.
#ifndef BRDF_GLSL
#define BRDF_GLSL

#include "material.glsl"
#include "math.glsl"

struct Lighting {
    vec3 diffuse; // not yet multiplied by the albedo
    vec3 specular;
};

float distribution_ggx(float n_dot_h, float alpha)
{
    float k = alpha / (1.0 - square(n_dot_h) + square(n_dot_h * alpha));
    return k * k / PI;
}

float visibility_smith(float n_dot_v, float n_dot_l, float alpha)
{
#ifdef LOW_QUALITY
    return 0.5 / mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha);
#else
    float a2 = alpha * alpha;
    float view_term = n_dot_l * sqrt(square(n_dot_v) * (1.0 - a2) + a2);
    float light_term = n_dot_v * sqrt(square(n_dot_l) * (1.0 - a2) + a2);
    return 0.5 / max(view_term + light_term, EPSILON);
#endif
}

vec3 fresnel_schlick(vec3 f0, float v_dot_h)
{
    return f0 + (saturate(50.0 * f0.g) - f0) * pow5(1.0 - v_dot_h);
}

#ifdef ANISOTROPY
// The product of the distribution and the visibility, in the tangent frame.
float specular_anisotropic(Surface surface, vec3 view, vec3 light, vec3 half_vector, float alpha)
{
    mat3 frame = mat3(surface.tangent, surface.bitangent, surface.normal);
    vec2 a = max(alpha * vec2(1.0 + material.anisotropy, 1.0 - material.anisotropy), 0.002);
    vec3 h = half_vector * frame, v = view * frame, l = light * frame;
    vec3 stretched = vec3(h.xy / a, h.z);
    float distribution = 1.0 / (PI * a.x * a.y * square(dot(stretched, stretched)));
    float masking = l.z * length(vec3(a * v.xy, v.z)) + v.z * length(vec3(a * l.xy, l.z));
    return distribution * 0.5 / max(masking, EPSILON);
}
#endif

#ifdef SHEEN
float specular_sheen(float n_dot_h, float n_dot_v, float n_dot_l)
{
    float exponent = 1.0 / max(square(material.sheen_roughness), 0.01);
    float sine_squared = max(1.0 - square(n_dot_h), 0.0078125);
    float distribution = (2.0 + exponent) * pow(sine_squared, exponent * 0.5) / TWO_PI;
    return distribution / (4.0 * (n_dot_l + n_dot_v - n_dot_l * n_dot_v));
}
#endif

// `source_size` is the tangent of the light's angular radius.
void add_direct_light(Surface surface, vec3 view, vec3 light, vec3 radiance, float source_size,
                      inout Lighting lighting)
{
    vec3 half_vector = normalize(view + light);
    float n_dot_l = saturate(dot(surface.normal, light));
    float n_dot_v = max(dot(surface.normal, view), 1e-4);
    float n_dot_h = saturate(dot(surface.normal, half_vector));
    float v_dot_h = saturate(dot(view, half_vector));
    float alpha = saturate(square(surface.roughness) + source_size * 0.5);

#ifdef ANISOTROPY
    vec3 specular = vec3(specular_anisotropic(surface, view, light, half_vector, alpha));
#else
    vec3 specular = vec3(distribution_ggx(n_dot_h, alpha) * visibility_smith(n_dot_v, n_dot_l, alpha));
#endif
    specular *= fresnel_schlick(surface.f0, v_dot_h);

#if defined(TOON)
    float diffuse = smoothstep(0.0, surface.roughness * 0.2, n_dot_l) / PI;
#elif defined(LOW_QUALITY)
    float diffuse = n_dot_l / PI;
#else
    float grazing = 2.0 * surface.roughness * square(v_dot_h) - 0.5;
    float diffuse = (1.0 + grazing * pow5(1.0 - n_dot_l)) * (1.0 + grazing * pow5(1.0 - n_dot_v)) *
                    n_dot_l / PI;
#endif

#ifdef SHEEN
    specular += material.sheen_color * specular_sheen(n_dot_h, n_dot_v, n_dot_l);
#endif
#ifdef CLEARCOAT
    float coat_fresnel = (0.04 + 0.96 * pow5(1.0 - v_dot_h)) * material.clearcoat;
    float coat_lobe = distribution_ggx(saturate(dot(surface.geometric_normal, half_vector)),
                                       max(square(material.clearcoat_roughness), 0.002));
    specular = specular * (1.0 - coat_fresnel) +
               coat_fresnel * coat_lobe * 0.25 / max(square(v_dot_h), EPSILON);
    diffuse *= 1.0 - coat_fresnel;
#endif
#ifdef SUBSURFACE
    float forward_scatter = exp2(saturate(dot(view, -light)) * 12.0 - 12.0);
    float back_scatter = saturate(0.5 - 0.5 * dot(surface.normal, light)) * 0.5;
    lighting.diffuse += radiance * material.subsurface_color *
                        mix(back_scatter, 1.0, forward_scatter) * (1.0 - material.thickness) / PI;
#endif
    lighting.diffuse += radiance * diffuse;
    lighting.specular += radiance * specular * n_dot_l;
}

#endif
