// Internal declarations of the instrumentation.
#ifndef GLSPV_TRANSLATOR_INSTRUMENTATION_INTERNAL_H
#define GLSPV_TRANSLATOR_INSTRUMENTATION_INTERNAL_H

#include "report/sites.h"
#include "translator/memory/memory.h"

// The number of variables appended to the unit's, as placeholders for the evaluated arguments of
// one built-in function.
enum { GLSPV_MAX_PLACEHOLDER_COUNT = 16 };

// A generated function that is emitted once for each `variant` and list of argument types.
struct glspv_helper_function {
    const char *name;
    // Emits the body, and returns the function's result, or 0.
    glspv_id (*body)(struct glspv_translator *translator,
                     const struct glspv_helper_function *helper);
    uint32_t variant;

    struct glspv_spirv_function *spirv_function;
    struct glspv_operands parameters;
};

struct glspv_instrumentation {
    struct glspv_check_options options;
    struct glspv_site_table table;
    struct glspv_map helpers_by_key, warned_locations;
    GLSPV_LIST(struct glspv_helper_function *) helpers;

    // Variables, declared on first use.
    struct glspv_lvalue report, heap_table;
    glspv_id iterations;
    struct {
        glspv_id any, counts, notes;
        uint32_t note_words;
    } pending;
};

static inline bool glspv_is_check_enabled(const struct glspv_translator *translator, uint32_t kinds)
{
    return translator->checks->options.checks & kinds;
}

// setup.c

// `result` is 0 for void. The body is emitted when all sites are known.
glspv_id glspv_call_helper(struct glspv_translator *translator, struct glspv_helper_function helper,
                           glspv_id result, struct glspv_operands arguments);

// Returns the uint array of a buffer block at `binding` of the report's set. `*lvalue` caches it.
struct glspv_lvalue glspv_get_word_buffer(struct glspv_translator *translator,
                                          struct glspv_lvalue *lvalue, const char *name,
                                          uint32_t binding, uint32_t flags);

// Returns the source name of the l-value `node`, for messages.
const char *glspv_describe_expression(struct glspv_translator *translator,
                                      const struct glspv_node *node);

// emit.c: wrappers for instructions without RelaxedPrecision or specialization.

glspv_id glspv_get_uint_type_id(struct glspv_translator *translator);
enum glspv_scalar glspv_get_value_scalar_type(struct glspv_translator *translator, glspv_id value);

// Emit `op` on `x` and `y`, with the type of `x` or with a bool per component. `y` may be 0.
glspv_id glspv_emit_arithmetic(struct glspv_translator *translator, uint32_t op, glspv_id x,
                               glspv_id y);
glspv_id glspv_emit_predicate(struct glspv_translator *translator, uint32_t op, glspv_id x,
                              glspv_id y);

glspv_id glspv_emit_add_constant(struct glspv_translator *translator, glspv_id word,
                                 uint32_t addend);
glspv_id glspv_emit_any(struct glspv_translator *translator, glspv_id bools);
// a guard of 0 means true
glspv_id glspv_combine_guards(struct glspv_translator *translator, glspv_id guard, glspv_id other);

// Returns `value`, with zero where `condition` is true.
glspv_id glspv_emit_zero_if(struct glspv_translator *translator, glspv_id condition,
                            glspv_id value);

// Load and store `variable` without an l-value, or its element `index` if that is nonzero.
glspv_id glspv_load_variable(struct glspv_translator *translator, glspv_id variable,
                             glspv_id index);
void glspv_store_variable(struct glspv_translator *translator, glspv_id variable, glspv_id index,
                          glspv_id value);

// Declares a zero-initialized Private variable.
glspv_id glspv_declare_private_variable(struct glspv_translator *translator, const char *name,
                                        glspv_id type);

// Returns the length of `array`, which must not be a runtime array of references or descriptors.
glspv_id glspv_emit_array_length(struct glspv_translator *translator,
                                 const struct glspv_lvalue *array);

// report.c

// Adds a check site at the current location, whose `message` formats values of the types of
// `values`. Returns the site number.
glspv_id glspv_add_check_site(struct glspv_translator *translator, enum glspv_check kind,
                              const char *message, struct glspv_operands values);

// Calls `check` with a new site's number followed by `values`.
glspv_id glspv_call_check_helper(struct glspv_translator *translator,
                                 struct glspv_helper_function check, glspv_id result,
                                 enum glspv_check kind, const char *message,
                                 struct glspv_operands values);

// In the body of `check`: if `failed` is true, records a failure of its site with its values.
void glspv_record_failure_if(struct glspv_translator *translator,
                             const struct glspv_helper_function *check, enum glspv_check kind,
                             glspv_id failed);

// Like glspv_record_failure_if(), outside a helper function and for a new site.
void glspv_report_failure_if(struct glspv_translator *translator, glspv_id failed,
                             enum glspv_check kind, const char *message,
                             struct glspv_operands values);

glspv_expression_handler glspv_print_to_report;

// bounds.c

// Returns whether each component of `value` is in [0, `bound`). If `kind` is enabled, a failure is
// reported with `message`.
glspv_id glspv_emit_range_check(struct glspv_translator *translator, enum glspv_check kind,
                                const char *message, glspv_id value, glspv_id bound);

// heap.c

bool glspv_indexes_heap(const struct glspv_translator *translator, const struct glspv_node *node);

// Returns `guard` combined with the liveness of the slot, and replaces `*index` by the fallback if
// that fails.
glspv_id glspv_check_heap_slot(struct glspv_translator *translator, const struct glspv_node *node,
                               glspv_id guard, glspv_id *index);

// finite.c

// Reports NaN and infinity in `*value`, which is written to `target`, and replaces them by zero.
// Returns the condition that there were none, or 0 if none are possible.
glspv_id glspv_check_written_value(struct glspv_translator *translator, const char *target,
                                   glspv_id *value);
glspv_id glspv_flush_nan(struct glspv_translator *translator, glspv_id value);

// Reports a non-finite `result` of finite `operands`, and returns it with those components zeroed.
glspv_id glspv_check_finite_result(struct glspv_translator *translator, glspv_id result,
                                   struct glspv_operands operands);

// robust.c

// Translates SetMeshOutputsEXT() with clamped counts and zero-initialized outputs.
glspv_expression_handler glspv_set_zeroed_mesh_outputs;

// unguarded.c

// Under --robust, warns once for each location that `construct`, followed by `name`, has no guard.
void glspv_warn_unguarded(struct glspv_translator *translator, const struct glspv_loc *loc,
                          const char *construct, const char *name);

// Only for --robust. A spirv_instruction is an error.
void glspv_diagnose_unguarded_operation(struct glspv_translator *translator,
                                        const struct glspv_node *node);
void glspv_diagnose_unguarded_variable(struct glspv_translator *translator,
                                       const struct glspv_variable *variable);

#endif
