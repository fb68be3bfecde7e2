// The table of warnings, the flags that select them, and the list of findings.
#include "analysis/analysis.h"
#include "support/text.h"

#include <assert.h>

const struct glspv_warning_info glspv_warning_table[GLSPV_WARNING_COUNT] = {
    [GLSPV_WARNING_UNINITIALIZED] = {.name = "uninitialized"},
    [GLSPV_WARNING_MAYBE_UNINITIALIZED] = {.name = "maybe-uninitialized"},
    [GLSPV_WARNING_MISSING_RETURN] = {.name = "missing-return"},
    [GLSPV_WARNING_UNWRITTEN_PARAMETER] = {.name = "unwritten-parameter",
                                           .is_ignored_if_conditionally_used = true},
    [GLSPV_WARNING_UNWRITTEN_OUTPUT] = {.name = "unwritten-output"},
    [GLSPV_WARNING_DIVISION_BY_ZERO] = {.name = "division-by-zero"},
    [GLSPV_WARNING_SHIFT_COUNT] = {.name = "shift-count"},
    [GLSPV_WARNING_ARRAY_BOUNDS] = {.name = "array-bounds"},
    [GLSPV_WARNING_UNUSED_VARIABLE] = {.name = "unused-variable",
                                       .is_ignored_if_conditionally_used = true,
                                       .is_ignored_in_macros = true},
    [GLSPV_WARNING_UNUSED_RESULT] = {.name = "unused-result", .is_ignored_in_macros = true},
    [GLSPV_WARNING_UNREACHABLE_CODE] = {.name = "unreachable-code",
                                        .is_ignored_in_macros = true,
                                        .is_ignored_across_directives = true},
    [GLSPV_WARNING_SHADOW] = {.name = "shadow", .is_ignored_in_macros = true},
    [GLSPV_WARNING_OVERLAPPING_BINDINGS] = {.name = "overlapping-bindings"},
    [GLSPV_WARNING_INTEGER_DIVISION] = {.name = "integer-division"},
    [GLSPV_WARNING_NONUNIFORM_DERIVATIVE] = {.name = "nonuniform-derivative"},
    [GLSPV_WARNING_NONUNIFORM_BARRIER] = {.name = "nonuniform-barrier"},
    [GLSPV_WARNING_NONUNIFORM_INDEX] = {.name = "nonuniform-index"},
};

static_assert(GLSPV_WARNING_COUNT < 32, "a mask of warnings is a uint32_t");
static constexpr uint32_t ALL_WARNINGS = (1U << GLSPV_WARNING_COUNT) - 1;

const char *glspv_get_warning_name(size_t index)
{
    return index < GLSPV_WARNING_COUNT ? glspv_warning_table[index].name : nullptr;
}

uint32_t glspv_find_warning_mask(const char *name)
{
    for (uint32_t i = 0; i < GLSPV_WARNING_COUNT; i++)
        if (strcmp(name, glspv_warning_table[i].name) == 0)
            return 1U << i;
    return strcmp(name, "all") == 0 ? ALL_WARNINGS : 0;
}

static bool skip_prefix(const char **text, const char *prefix)
{
    bool has_prefix = glspv_starts_with(*text, prefix);
    *text += has_prefix ? strlen(prefix) : 0;
    return has_prefix;
}

struct glspv_warning_state glspv_parse_warning_flags(struct glspv_context *ctx)
{
    const struct glspv_options *options = &ctx->options;
    struct glspv_warning_state state = {
        .error_mask = options->warnings == GLSPV_WARNINGS_AS_ERRORS ? ALL_WARNINGS : 0};
    uint32_t named_mask = 0; // as in GCC, `all` doesn't override a flag that names a warning
    for (size_t i = 0; i < options->warning_flag_count; i++) {
        const char *name = options->warning_flags[i];
        bool is_negated = skip_prefix(&name, "no-"), sets_severity = skip_prefix(&name, "error=");
        uint32_t mask = glspv_find_warning_mask(name);
        if (!mask)
            glspv_fail_with_status(
                ctx, GLSPV_ERROR_OPTIONS,
                "unknown warning '%s' in '-W%s'; --show-warnings lists the names", name,
                options->warning_flags[i]);
        if (sets_severity)
            state.error_mask = is_negated ? state.error_mask & ~mask : state.error_mask | mask;
        if (sets_severity && is_negated)
            continue;
        if (mask == ALL_WARNINGS)
            mask &= ~named_mask;
        else
            named_mask |= mask;
        state.enabled_mask = is_negated ? state.enabled_mask & ~mask : state.enabled_mask | mask;
    }
    return state;
}

struct glspv_analysis_finding *glspv_add_finding(struct glspv_analysis *analysis,
                                                 enum glspv_warning warning,
                                                 const struct glspv_loc *loc, const char *format,
                                                 ...)
{
    if (!glspv_is_warning_enabled(analysis, warning))
        return nullptr;
    struct glspv_analysis_finding *finding =
        GLSPV_NEW(analysis->ctx, struct glspv_analysis_finding, 1);
    finding->warning = warning;
    finding->loc = *loc;
    va_list arguments;
    va_start(arguments, format);
    finding->message = glspv_vformat_string(analysis->ctx, format, arguments);
    va_end(arguments);
    GLSPV_PUSH(analysis->ctx, analysis->findings, finding);
    return finding;
}

void glspv_add_finding_note(struct glspv_analysis_finding *finding, const struct glspv_loc *loc,
                            const char *message)
{
    if (!finding || !loc->line)
        return;
    assert(finding->note_count < GLSPV_COUNT(finding->notes));
    finding->notes[finding->note_count++] = (struct glspv_analysis_note){*loc, message};
}
