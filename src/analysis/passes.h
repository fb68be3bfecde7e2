// The checks that read the finished tree, and the call graph that they share.
#ifndef GLSPV_ANALYSIS_PASSES_H
#define GLSPV_ANALYSIS_PASSES_H

#include "analysis/analysis.h"

struct glspv_call_order {
    // The analyzed definitions. A function follows its callees, unless the calls are recursive.
    GLSPV_LIST(const struct glspv_function *) functions;
    struct glspv_map nodes; // by function
};

// Returns the index of `function` in `order->functions`, or UINT32_MAX if it has no definition or
// has an error.
uint32_t glspv_get_call_order_index(const struct glspv_call_order *order,
                                    const struct glspv_function *function);

// Returns whether control never continues after the statement or expression `node` because it ends
// the invocation.
bool glspv_is_invocation_terminator(const struct glspv_node *node);

// Returns whether `node` selects from the storage of its base, not from memory that it refers to.
static inline bool glspv_is_direct_access(const struct glspv_node *node)
{
    return glspv_is_access_expression(node) &&
           node->operands->base->type->kind != GLSPV_TYPE_REFERENCE;
}

void glspv_analyze_bindings(struct glspv_analysis *analysis, const struct glspv_unit *unit);
void glspv_analyze_loop_bounds(struct glspv_analysis *analysis, const struct glspv_node *node);
void glspv_analyze_statements(struct glspv_analysis *analysis,
                              const struct glspv_call_order *order);
void glspv_analyze_assignments(struct glspv_analysis *analysis, const struct glspv_unit *unit,
                               const struct glspv_call_order *order);
void glspv_analyze_uniformity(struct glspv_analysis *analysis, const struct glspv_unit *unit,
                              const struct glspv_call_order *order);

#endif
