// Formats the requirements of an unavailable feature.
#include "frontend/builtins/availability.h"
#include "support/text.h"

static const char *get_rule_set_name(enum glspv_rule_set rules)
{
    return rules == GLSPV_RULES_GL         ? "OpenGL's GLSL"
           : rules == GLSPV_RULES_GL_SPIRV ? "GLSL for OpenGL's SPIR-V"
                                           : "GLSL for Vulkan";
}

const char *glspv_format_unavailable_reason(struct glspv_context *ctx,
                                            const struct glspv_dialect_state *state,
                                            const struct glspv_availability *availability)
{
    const struct glspv_language *language = &state->language;
    bool es = language->profile == GLSPV_PROFILE_ES;
    int first = language->strict ? glspv_get_first_version(language, availability)
                : es             ? availability->es
                                 : availability->desktop;
    int end = es ? availability->es_end : availability->core_end;
    if (availability->rules && !(availability->rules >> language->rules & 1))
        return glspv_format_string(ctx, "is not available in %s",
                                   get_rule_set_name(language->rules));
    if (!glspv_is_available_in_stage(state, availability->stages))
        return glspv_format_string(ctx, "is not available in %s shaders",
                                   glspv_stage_name(language->stage));
    if (first && end && language->version >= end)
        return glspv_format_string(ctx, "was removed from %s %d",
                                   es ? "GLSL ES" : "the core profile in GLSL", end);

    glspv_string alternatives = {};
    if (first)
        glspv_append_format(ctx, &alternatives, "needs '#version %d%s'", first, es ? " es" : "");
    for (size_t i = 0; i < GLSPV_COUNT(availability->extensions) && availability->extensions[i];
         i++) {
        const char *name = glspv_get_extension_name(availability->extensions[i]);
        if (glspv_find_extension(name, language) &&
            glspv_is_extension_applicable(availability->extensions[i], language))
            glspv_append_format(ctx, &alternatives, "%s '#extension %s : enable'",
                                alternatives.count ? " or" : "needs", name);
    }
    return alternatives.count ? alternatives.items
           : es               ? "is not available in GLSL ES"
                              : "is not available in desktop GLSL";
}

bool glspv_is_opengl_only(const struct glspv_dialect_state *state,
                          const struct glspv_availability *availability)
{
    bool removed = availability->core_end || availability->es_end;
    return state->language.rules != GLSPV_RULES_GL &&
           glspv_is_available_in_stage(state, availability->stages) &&
           (availability->rules ? availability->rules & FOR_OPENGL : removed);
}
