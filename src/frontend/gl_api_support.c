#include "frontend/gl_api_support.h"

#include "frontend/builtins/extensions.h"

#include <string.h>

static const struct {
    const char *name;
    int newest;
} apis[] = {
    [GLSPV_GL_API_CORE] = {"OpenGL's core profile", 460},
    [GLSPV_GL_API_COMPATIBILITY] = {"OpenGL's compatibility profile", 460},
    [GLSPV_GL_API_ES] = {"OpenGL ES", 320},
    [GLSPV_GL_API_WEBGL1] = {"WebGL 1", 100},
    [GLSPV_GL_API_WEBGL2] = {"WebGL 2", 300},
};

// Desktop OpenGL supports a GLSL ES version through `extension`, or in core from version `desktop`.
static const struct {
    int es, desktop;
    const char *extension;
} es_on_desktop[] = {
    {100, 410, "GL_ARB_ES2_compatibility"},
    {300, 430, "GL_ARB_ES3_compatibility"},
    {310, 450, "GL_ARB_ES3_1_compatibility"},
    {320, 0, "GL_ARB_ES3_2_compatibility"},
};

// Bits for the combinations of WebGL version and GLSL ES version.
enum { WEBGL1 = 1 << 0, WEBGL2_100 = 1 << 1, WEBGL2_300 = 1 << 2 };

// The extensions of the WebGL registry that a shader can enable.
static const uint8_t in_webgl[GLSPV_EXTENSION_COUNT] = {
    [ANGLE_base_vertex_base_instance] = WEBGL2_300,
    [ANGLE_clip_cull_distance] = WEBGL2_300,
    [ANGLE_multi_draw] = WEBGL1 | WEBGL2_100 | WEBGL2_300,
    [ANGLE_shader_pixel_local_storage] = WEBGL2_300,
    [EXT_blend_func_extended] = WEBGL1 | WEBGL2_100 | WEBGL2_300,
    [EXT_conservative_depth] = WEBGL2_300,
    [EXT_draw_buffers] = WEBGL1,
    [EXT_frag_depth] = WEBGL1,
    [EXT_shader_texture_lod] = WEBGL1,
    [NV_shader_noperspective_interpolation] = WEBGL2_300,
    [OES_sample_variables] = WEBGL2_300,
    [OES_shader_multisample_interpolation] = WEBGL2_300,
    [OES_standard_derivatives] = WEBGL1,
    [OVR_multiview2] = WEBGL2_300,
};

bool glspv_is_gl_extension_supported(const struct glspv_gl_options *gl, const char *extension)
{
    for (size_t i = 0; i < gl->extension_count; i++)
        if (strcmp(gl->extensions[i], extension) == 0)
            return true;
    return !gl->extensions;
}

static const char *get_es_on_desktop_error(struct glspv_context *ctx, int version, int max_version)
{
    size_t i = 0;
    while (es_on_desktop[i].es != version)
        i++;
    if ((es_on_desktop[i].desktop && max_version >= es_on_desktop[i].desktop) ||
        glspv_is_gl_extension_supported(&ctx->gl, es_on_desktop[i].extension))
        return nullptr;
    return glspv_format_string(ctx, "GLSL ES %d requires %s, which is not supported", version,
                               es_on_desktop[i].extension);
}

const char *glspv_get_unsupported_version_error(struct glspv_context *ctx,
                                                const struct glspv_language *language)
{
    enum glspv_gl_api api = language->api;
    if (!api)
        return nullptr;
    bool es = language->profile == GLSPV_PROFILE_ES, es_api = api >= GLSPV_GL_API_ES;
    int max_version = apis[api].newest;
    if (ctx->gl.max_version && ctx->gl.max_version < (uint32_t)max_version)
        max_version = (int)ctx->gl.max_version;
    if (es && !es_api)
        return get_es_on_desktop_error(ctx, language->version, max_version);
    if (!es && es_api)
        return glspv_format_string(ctx, "%s does not support desktop GLSL", apis[api].name);
    if (api == GLSPV_GL_API_CORE && language->profile == GLSPV_PROFILE_COMPATIBILITY)
        return glspv_format_string(ctx, "%s does not support compatibility shaders",
                                   apis[api].name);
    if (language->version > max_version)
        return glspv_format_string(ctx, "version %d is not supported; the highest is %d",
                                   language->version, max_version);
    return nullptr;
}

static bool is_extension_in_api(const struct glspv_language *language,
                                enum glspv_extension extension)
{
    if (glspv_is_webgl(language))
        return in_webgl[extension] & (language->api == GLSPV_GL_API_WEBGL1 ? WEBGL1
                                      : language->version == 100           ? WEBGL2_100
                                                                           : WEBGL2_300);
    return extension != ARB_compatibility || language->api != GLSPV_GL_API_CORE;
}

const bool *glspv_get_supported_extensions(struct glspv_context *ctx,
                                           const struct glspv_language *language)
{
    const struct glspv_gl_options *gl = &ctx->gl;
    if (!gl->api && !gl->extensions)
        return nullptr;
    bool *supported = GLSPV_NEW(ctx, bool, GLSPV_EXTENSION_COUNT);
    for (size_t i = 0; i < gl->extension_count; i++)
        supported[glspv_look_up_extension(gl->extensions[i])] = true;
    for (int i = GLSPV_NO_EXTENSION + 1; i < GLSPV_EXTENSION_COUNT; i++)
        supported[i] = (supported[i] || !gl->extensions) && is_extension_in_api(language, i);
    return supported;
}
