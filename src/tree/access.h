// The root and the qualifiers of an access expression.
#ifndef GLSPV_TREE_ACCESS_H
#define GLSPV_TREE_ACCESS_H

#include "tree/tree.h"

#ifdef __cplusplus
extern "C" {
#endif

// Returns the struct or block of which `node` selects a member, through a reference if any.
const struct glspv_type *glspv_get_accessed_struct(const struct glspv_node *node);

// Returns the root of the access expression `node`: a variable, a member access through a
// reference, or an r-value. Accumulates qualifiers in `flags`.
const struct glspv_node *glspv_find_access_root(const struct glspv_node *node, uint32_t *flags);

// Returns the qualifier flags accumulated along the access expression `node`.
uint32_t glspv_get_access_flags(const struct glspv_node *node);

// Returns whether `node`, which may be NULL, or a descendant loads from a `writeonly` buffer.
bool glspv_reads_writeonly_buffer(const struct glspv_node *node);

#ifdef __cplusplus
}
#endif

#endif
