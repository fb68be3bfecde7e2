// Which values and operations matter to each uniformity warning.
#ifndef GLSPV_ANALYSIS_UNIFORMITY_H
#define GLSPV_ANALYSIS_UNIFORMITY_H

#include "analysis/passes.h"

// The set of invocations across which a value must be the same. Each contains the preceding ones.
enum glspv_uniformity_scope : uint8_t {
    GLSPV_UNIFORMITY_QUAD,      // for derivatives
    GLSPV_UNIFORMITY_SUBGROUP,  // for descriptor indices
    GLSPV_UNIFORMITY_WORKGROUP, // for barriers
};

// Returns whether the stage can have an operation that needs uniformity in `scope`.
bool glspv_has_uniformity_scope(const struct glspv_unit *unit, enum glspv_uniformity_scope scope);

// Returns whether `component` of a global that is not private differs within `scope`. `component`
// is UINT32_MAX for the whole variable, and a member index for a block.
bool glspv_is_varying_global(const struct glspv_unit *unit, enum glspv_uniformity_scope scope,
                             const struct glspv_variable *variable, uint32_t component);

// Returns whether the operation `node` has a result that differs within `scope`, or one that is the
// same, whatever its operands are.
bool glspv_is_varying_operation(enum glspv_uniformity_scope scope, const struct glspv_node *node);
bool glspv_is_uniform_operation(enum glspv_uniformity_scope scope, const struct glspv_node *node);

// Returns whether all invocations in `scope` must execute the operation `node` together.
bool glspv_requires_uniform_control_flow(enum glspv_uniformity_scope scope,
                                         const struct glspv_node *node);

// Returns whether `node` subscripts an array of descriptors with an index that is not qualified as
// nonuniformEXT.
bool glspv_requires_uniform_index(const struct glspv_node *node);

#endif
