// Internal declarations of the constant evaluator.
#ifndef GLSPV_TREE_EVALUATION_H
#define GLSPV_TREE_EVALUATION_H

#include "tree/evaluate.h"

struct glspv_evaluation {
    const struct glspv_node *node;
    enum glspv_scalar scalar; // of the first operand
    uint32_t scalar_count;    // of the result's scalars
    uint64_t *result;
};

// Returns whether `type` is a scalar, a matrix, or a vector whose length is not specializable.
static inline bool glspv_is_foldable_numeric_type(const struct glspv_type *type)
{
    return glspv_is_numeric(type) || (type->kind == GLSPV_TYPE_LONG_VECTOR && !type->length);
}

// Returns the bits of `component` of operand `operand`. A scalar operand is broadcast.
static inline uint64_t glspv_get_operand_bits(const struct glspv_evaluation *evaluation,
                                              uint32_t operand, uint32_t component)
{
    const struct glspv_node *child = evaluation->node->children[operand];
    return child->scalars[child->type->kind == GLSPV_TYPE_SCALAR ? 0 : component];
}

static inline double glspv_get_operand_real(const struct glspv_evaluation *evaluation,
                                            uint32_t operand, uint32_t component)
{
    enum glspv_scalar scalar = evaluation->node->children[operand]->type->scalar;
    uint64_t bits = glspv_get_operand_bits(evaluation, operand, component);
    return glspv_is_float(scalar) ? glspv_decode_float(scalar, bits)
                                  : (double)glspv_extend_integer_bits(scalar, bits);
}

// Rounds the intermediate result `value` to the operand type. A double has over twice the precision
// of a float, so this equals computing in the narrower type.
static inline double glspv_round_to_operand_type(const struct glspv_evaluation *evaluation,
                                                 double value)
{
    return glspv_decode_float(evaluation->scalar, glspv_encode_float(evaluation->scalar, value));
}

static inline uint64_t glspv_mask_low_bits(uint64_t bits, uint32_t count)
{
    return count < 64 ? bits & ((UINT64_C(1) << count) - 1) : bits;
}

// If it supports the operation, each function stores the result in `evaluation->result` and returns
// true.
bool glspv_evaluate_components(const struct glspv_evaluation *evaluation);
bool glspv_evaluate_vectors(const struct glspv_evaluation *evaluation);

#endif
