// The GLSL version, profile and dialect of a source.
#ifndef GLSPV_FRONTEND_LANGUAGE_H
#define GLSPV_FRONTEND_LANGUAGE_H

#include "support/context.h"

#ifdef __cplusplus
extern "C" {
#endif

enum glspv_rule_set {
    GLSPV_RULES_GL,       // OpenGL and OpenGL ES, without SPIR-V
    GLSPV_RULES_GL_SPIRV, // ARB_gl_spirv
    GLSPV_RULES_VULKAN,
    GLSPV_RULES_RELAXED_VULKAN, // GL_EXT_vulkan_glsl_relaxed
    GLSPV_RULES_COUNT,
};

struct glspv_language {
    int version;
    enum glspv_profile profile; // GLSPV_PROFILE_NONE only below version 150
    enum glspv_rule_set rules;
    enum glspv_stage stage;
    bool strict;      // every violation of the specifications is an error, even a harmless one
    bool for_glslang; // the source is parsed by glslang
    enum glspv_gl_api api;
    // indexed by extension; NULL if the options don't restrict them
    const bool *supported_extensions;
};

static inline bool glspv_is_webgl(const struct glspv_language *language)
{
    return language->api >= GLSPV_GL_API_WEBGL1;
}

// Returns true for the GL dialect under the `strict` option.
static inline bool glspv_is_strict_gl(const struct glspv_language *language)
{
    return language->strict && language->rules == GLSPV_RULES_GL;
}

// Returns true if the version exists in the language's profile.
bool glspv_is_valid_version(const struct glspv_language *language);

// Returns the lowest version that the language's rule set allows in its profile, or INT_MAX if
// there is none.
int glspv_get_min_version_for_rule_set(const struct glspv_language *language);

// Returns true if `#line N` assigns N to its own line instead of the next line.
static inline bool glspv_is_line_directive_self_numbered(const struct glspv_language *language)
{
    return language->profile != GLSPV_PROFILE_ES && language->version < 330;
}

// Returns the profile's name in #version, or "" for GLSPV_PROFILE_NONE.
const char *glspv_get_profile_name(enum glspv_profile profile);

#ifdef __cplusplus
}
#endif

#endif
