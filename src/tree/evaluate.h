// The evaluator of constant expressions (GLSL 4.60, 4.3.3). Each intermediate result is rounded to
// its type. It requires the default floating-point environment, which the API entry points set.
#ifndef GLSPV_TREE_EVALUATE_H
#define GLSPV_TREE_EVALUATE_H

#include "tree/tree.h"

#ifdef __cplusplus
extern "C" {
#endif

// Returns the scalars of `node`: a constructor, access expression, operation or `?:` whose children
// are all constants. Returns NULL if it cannot be evaluated at compile time.
const uint64_t *glspv_evaluate_constant(struct glspv_context *ctx, const struct glspv_node *node);

// Adds to `total` the scalars that folding `node` writes or compares, if they can exceed a
// matrix's. Fails at `loc` if they or `total` exceed the limits that derive from `object_scalars`.
void glspv_count_folded_scalars(struct glspv_context *ctx, uint64_t *total,
                                const struct glspv_loc *loc, const struct glspv_node *node);

struct glspv_default_evaluator {
    struct glspv_context *ctx;
    uint64_t *folded_scalars; // the `total` of glspv_count_folded_scalars()
    // Returns the default value of `variable` as a constant node, or NULL.
    const struct glspv_node *(*get_variable_default)(
        const struct glspv_default_evaluator *evaluator, const struct glspv_variable *variable);
};

// Returns the constant value of `node` when all specialization constants have their defaults.
// Returns NULL if `node` is NULL or cannot be evaluated.
const struct glspv_node *
glspv_evaluate_with_defaults(const struct glspv_default_evaluator *evaluator,
                             const struct glspv_node *node);

// Converts `bits` from scalar type `from` to `to`, as a constructor does.
uint64_t glspv_convert_bits(uint64_t bits, enum glspv_scalar from, enum glspv_scalar to);

// Returns `bits` sign-extended if `scalar` is signed, and zero-extended otherwise.
int64_t glspv_extend_integer_bits(enum glspv_scalar scalar, uint64_t bits);

#ifdef __cplusplus
}
#endif

#endif
