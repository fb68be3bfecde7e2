// GLSL versions, and the targets that accept each.
#include "frontend/language.h"

#include <limits.h>

bool glspv_is_valid_version(const struct glspv_language *language)
{
    int version = language->version;
    if (language->profile == GLSPV_PROFILE_ES)
        return version == 100 || version == 300 || version == 310 || version == 320;
    if (language->profile == GLSPV_PROFILE_NONE)
        return version % 10 == 0 && version >= 110 && version <= 140;
    return version == 150 || version == 330 ||
           (version % 10 == 0 && version >= 400 && version <= 460);
}

int glspv_get_min_version_for_rule_set(const struct glspv_language *language)
{
    if (language->rules == GLSPV_RULES_GL)
        return 100;
    if (language->profile == GLSPV_PROFILE_COMPATIBILITY)
        return INT_MAX;
    if (language->profile == GLSPV_PROFILE_ES)
        return 310;
    return language->rules == GLSPV_RULES_GL_SPIRV ? 330 : 140;
}

const char *glspv_get_profile_name(enum glspv_profile profile)
{
    static const char names[][16] = {[GLSPV_PROFILE_CORE] = "core",
                                     [GLSPV_PROFILE_COMPATIBILITY] = "compatibility",
                                     [GLSPV_PROFILE_ES] = "es"};
    return (size_t)profile < GLSPV_COUNT(names) ? names[profile] : "";
}
