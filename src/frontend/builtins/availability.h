// The versions, stages and extensions in which a keyword, a built-in or a language feature is
// available. Each entry of the front end's tables has a member `availability`, which these macros
// initialize.
#ifndef GLSPV_FRONTEND_BUILTINS_AVAILABILITY_H
#define GLSPV_FRONTEND_BUILTINS_AVAILABILITY_H

#include "frontend/builtins/extensions.h"

// Sets of stages.
enum {
    VERT = 1 << GLSPV_STAGE_VERTEX,
    TESC = 1 << GLSPV_STAGE_TESS_CONTROL,
    TESE = 1 << GLSPV_STAGE_TESS_EVALUATION,
    GEOM = 1 << GLSPV_STAGE_GEOMETRY,
    TASK = 1 << GLSPV_STAGE_TASK,
    MESH = 1 << GLSPV_STAGE_MESH,
    FRAG = 1 << GLSPV_STAGE_FRAGMENT,
    COMP = 1 << GLSPV_STAGE_COMPUTE,
    RGEN = 1 << GLSPV_STAGE_RAY_GENERATION,
    RINT = 1 << GLSPV_STAGE_INTERSECTION,
    RAHIT = 1 << GLSPV_STAGE_ANY_HIT,
    RCHIT = 1 << GLSPV_STAGE_CLOSEST_HIT,
    RMISS = 1 << GLSPV_STAGE_MISS,
    RCALL = 1 << GLSPV_STAGE_CALLABLE,

    VERTEX_STAGES = VERT | TESC | TESE | GEOM,
    WORKGROUP_STAGES = COMP | TASK | MESH,
    HIT_STAGES = RINT | RAHIT | RCHIT,
    TRACING_STAGES = RGEN | RCHIT | RMISS, // the stages that can trace a ray
    RAY_STAGES = RGEN | HIT_STAGES | RMISS | RCALL,
};

// Sets of glspv_rule_set values.
enum {
    FOR_OPENGL = 1 << GLSPV_RULES_GL,
    FOR_OPENGL_SPIRV = 1 << GLSPV_RULES_GL_SPIRV,
    FOR_RELAXED_VULKAN = 1 << GLSPV_RULES_RELAXED_VULKAN,
    FOR_VULKAN = 1 << GLSPV_RULES_VULKAN | FOR_RELAXED_VULKAN,
    FOR_SPIRV = FOR_VULKAN | FOR_OPENGL_SPIRV,
};

struct glspv_availability {
    uint16_t desktop, es;       // the first versions that have the feature; 0 for none
    uint16_t core_end, es_end;  // the versions that remove it; the compatibility profile keeps it
    uint16_t stages, rules;     // the stages and rule sets that have it; 0 for all
    uint16_t extensions[7];     // any of these enables it in any version
    uint16_t lenient;           // an earlier first desktop version for lenient GL source, or 0
    uint16_t strict, strict_es; // later first versions for strict GL source, or 0
};

#define SINCE(first, first_es) .availability.desktop = (first), .availability.es = (first_es)
#define UNTIL(end, end_es) .availability.core_end = (end), .availability.es_end = (end_es)
#define WITH(...) .availability.extensions = {__VA_ARGS__}
#define IN(set) .availability.stages = (set)
#define ONLY(set) .availability.rules = (set)
#define LENIENT_SINCE(first) .availability.lenient = (first)
#define STRICT_SINCE(first, first_es)                                                              \
    .availability.strict = (first), .availability.strict_es = (first_es)
#define ALWAYS SINCE(110, 100)

// The language and the enabled extensions at a position in the source.
struct glspv_dialect_state {
    struct glspv_language language;
    bool compatibility; // by its profile, or by GL_ARB_compatibility
    uint8_t behaviors[GLSPV_EXTENSION_COUNT];
};

enum glspv_behavior { GLSPV_DISABLE, GLSPV_ENABLE, GLSPV_ENABLE_AND_WARN };

static inline bool glspv_is_available_in_stage(const struct glspv_dialect_state *state,
                                               uint32_t stages)
{
    return !stages || stages >> state->language.stage & 1;
}

static inline bool glspv_is_available_in_rule_set(const struct glspv_dialect_state *state,
                                                  uint32_t rules)
{
    return !rules || rules >> state->language.rules & 1;
}

// Returns true for the GL dialect without the `strict` option, which accepts what drivers are known
// to accept.
static inline bool glspv_is_lenient_gl(const struct glspv_language *language)
{
    return language->rules == GLSPV_RULES_GL && !language->strict;
}

// Returns the first version of the language's profile that has the feature, or 0.
static inline int glspv_get_first_version(const struct glspv_language *language,
                                          const struct glspv_availability *availability)
{
    bool es = language->profile == GLSPV_PROFILE_ES;
    int first = es ? availability->es : availability->desktop;
    if (language->rules != GLSPV_RULES_GL)
        return first;
    int other = language->strict ? (es ? availability->strict_es : availability->strict)
                : es             ? 0
                                 : availability->lenient;
    return other ? other : first;
}

// Returns true if the version has the feature without an extension.
static inline bool glspv_is_available_in_version(const struct glspv_dialect_state *state,
                                                 const struct glspv_availability *availability)
{
    bool es = state->language.profile == GLSPV_PROFILE_ES;
    int first = glspv_get_first_version(&state->language, availability);
    int end = es ? availability->es_end : state->compatibility ? 0 : availability->core_end;
    return first && state->language.version >= first && (!end || state->language.version < end);
}

// Returns true if the version or an enabled extension has the feature, in any stage.
static inline bool glspv_is_available_in_language(const struct glspv_dialect_state *state,
                                                  const struct glspv_availability *availability)
{
    if (!glspv_is_available_in_rule_set(state, availability->rules))
        return false;
    if (glspv_is_available_in_version(state, availability))
        return true;
    for (size_t i = 0; i < GLSPV_COUNT(availability->extensions) && availability->extensions[i];
         i++)
        if (state->behaviors[availability->extensions[i]])
            return true;
    return false;
}

// Returns true if the shader may use the feature regardless of its #extension directives.
static inline bool
glspv_is_available_without_extension(const struct glspv_dialect_state *state,
                                     const struct glspv_availability *availability)
{
    return glspv_is_available_in_version(state, availability) &&
           glspv_is_available_in_stage(state, availability->stages) &&
           glspv_is_available_in_rule_set(state, availability->rules);
}

// Returns true if the shader may use the feature.
static inline bool glspv_is_available(const struct glspv_dialect_state *state,
                                      const struct glspv_availability *availability)
{
    return glspv_is_available_in_stage(state, availability->stages) &&
           glspv_is_available_in_language(state, availability);
}

// Returns the error text that follows the name of an unavailable feature: "needs '#version 400' or
// '#extension ...'".
const char *glspv_format_unavailable_reason(struct glspv_context *ctx,
                                            const struct glspv_dialect_state *state,
                                            const struct glspv_availability *availability);

// Returns true if some version of the GL dialect has the unavailable feature.
bool glspv_is_opengl_only(const struct glspv_dialect_state *state,
                          const struct glspv_availability *availability);

#endif
