// The named warnings of docs/warnings.md. Checks record findings, which the front end then filters
// by the flags and pragmas in effect at their locations, and reports in source order.
#ifndef GLSPV_ANALYSIS_ANALYSIS_H
#define GLSPV_ANALYSIS_ANALYSIS_H

#include "support/map.h"
#include "tree/tree.h"

enum glspv_warning : uint8_t {
    GLSPV_WARNING_UNINITIALIZED,
    GLSPV_WARNING_MAYBE_UNINITIALIZED,
    GLSPV_WARNING_MISSING_RETURN,
    GLSPV_WARNING_UNWRITTEN_PARAMETER,
    GLSPV_WARNING_UNWRITTEN_OUTPUT,
    GLSPV_WARNING_DIVISION_BY_ZERO,
    GLSPV_WARNING_SHIFT_COUNT,
    GLSPV_WARNING_ARRAY_BOUNDS,
    GLSPV_WARNING_UNUSED_VARIABLE,
    GLSPV_WARNING_UNUSED_RESULT,
    GLSPV_WARNING_UNREACHABLE_CODE,
    GLSPV_WARNING_SHADOW,
    GLSPV_WARNING_OVERLAPPING_BINDINGS,
    GLSPV_WARNING_INTEGER_DIVISION,
    GLSPV_WARNING_NONUNIFORM_DERIVATIVE,
    GLSPV_WARNING_NONUNIFORM_BARRIER,
    GLSPV_WARNING_NONUNIFORM_INDEX,
    GLSPV_WARNING_COUNT,
};

// warnings.c

struct glspv_warning_info {
    const char *name;
    bool is_ignored_in_macros; // a macro's expansion may be redundant for some of its arguments
    bool is_ignored_if_conditionally_used; // inactive code in the function names the variable
    bool is_ignored_across_directives; // a directive between the finding and its note explains it
};

extern const struct glspv_warning_info glspv_warning_table[GLSPV_WARNING_COUNT];

// Each member has a bit for each warning.
struct glspv_warning_state {
    uint32_t enabled_mask, error_mask;
};

// Returns the bits of the warning or group called `name`, or 0 if there is none.
uint32_t glspv_find_warning_mask(const char *name);

// Returns the state that the options select. Fails with GLSPV_ERROR_OPTIONS on an invalid flag.
struct glspv_warning_state glspv_parse_warning_flags(struct glspv_context *ctx);

struct glspv_analysis_note {
    struct glspv_loc loc;
    const char *message;
};

struct glspv_analysis_finding {
    enum glspv_warning warning;
    struct glspv_loc loc;
    const char *message;
    uint32_t note_count;
    struct glspv_analysis_note notes[2];
};

// The state of the analysis of one stage.
struct glspv_analysis {
    struct glspv_context *ctx;
    uint32_t enabled_mask; // the warnings that are enabled anywhere in the stage's sources
    GLSPV_LIST(struct glspv_analysis_finding *) findings;
    GLSPV_LIST(const struct glspv_function *) definitions; // those without errors, called or not
    struct glspv_map truncated_quotients; // by folded node: the location of its `/`
};

static inline bool glspv_is_warning_enabled(const struct glspv_analysis *analysis,
                                            enum glspv_warning warning)
{
    return analysis->enabled_mask >> warning & 1;
}

// Returns the new finding, or NULL if `warning` is disabled.
struct glspv_analysis_finding *glspv_add_finding(struct glspv_analysis *analysis,
                                                 enum glspv_warning warning,
                                                 const struct glspv_loc *loc, const char *format,
                                                 ...) GLSPV_PRINTF(4, 5);

// Does nothing if `finding` is NULL or `loc` has no line.
void glspv_add_finding_note(struct glspv_analysis_finding *finding, const struct glspv_loc *loc,
                            const char *message);

// arithmetic.c

// Checks an operation, a compound assignment or a conversion before it is folded.
void glspv_analyze_arithmetic(struct glspv_analysis *analysis, const struct glspv_node *node,
                              bool is_explicit_conversion);

// Returns whether `condition` is the constant `value`.
static inline bool glspv_is_constant_condition(const struct glspv_node *condition, bool value)
{
    return condition->kind == GLSPV_NODE_CONSTANT && (*condition->scalars != 0) == value;
}

// analysis.c

// Runs the checks that read the finished tree. `unit` may have errors outside `definitions`.
void glspv_run_warning_passes(struct glspv_analysis *analysis, const struct glspv_unit *unit);

#endif
