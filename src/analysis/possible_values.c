#include "analysis/possible_values.h"

#include <math.h>

// NaN is not equal to itself, so a comparison cannot exclude it.
static bool is_comparable_constant(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_CONSTANT && node->type->kind == GLSPV_TYPE_SCALAR &&
           !(glspv_is_float(node->type->scalar) &&
             isnan(glspv_decode_float(node->type->scalar, *node->scalars)));
}

// Returns `values->count` if `bits` is not in the set.
static uint32_t find_value(const struct glspv_possible_values *values, uint64_t bits)
{
    uint32_t index = 0;
    while (index < values->count && values->bits[index] != bits)
        index++;
    return index;
}

void glspv_add_possible_value(struct glspv_possible_values *values, const struct glspv_node *value)
{
    if (value && value->kind == GLSPV_NODE_TERNARY) {
        glspv_add_possible_value(values, value->operands->then_branch);
        glspv_add_possible_value(values, value->operands->else_branch);
        return;
    }
    uint32_t index = value && is_comparable_constant(value) ? find_value(values, *value->scalars)
                                                            : GLSPV_MAX_POSSIBLE_VALUE_COUNT;
    if (index == GLSPV_MAX_POSSIBLE_VALUE_COUNT) {
        values->is_unbounded = true;
        return;
    }
    if (index == values->count)
        values->bits[values->count++] = *value->scalars;
    values->excluded_mask &= (uint8_t)~(1U << index);
}

bool glspv_exclude_possible_value(struct glspv_possible_values *values,
                                  const struct glspv_node *constant)
{
    if (values->is_unbounded || !is_comparable_constant(constant))
        return true;
    uint32_t index = find_value(values, *constant->scalars);
    if (index == values->count)
        return true;
    values->excluded_mask |= (uint8_t)(1U << index);
    return values->excluded_mask != (1U << values->count) - 1;
}
