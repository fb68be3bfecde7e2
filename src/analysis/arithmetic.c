// Division by zero, shift counts, and integer quotients that are converted to floats. Folding
// removes the operands from the tree, so semantic analysis calls these checks as it builds nodes.
#include "analysis/analysis.h"
#include "tree/evaluate.h"

static bool is_integer_value(const struct glspv_node *node)
{
    return glspv_is_scalar_or_vector(node->type) &&
           (glspv_is_signed(node->type->scalar) || glspv_is_unsigned(node->type->scalar));
}

// A scalar operand applies to every component.
static int64_t get_component(const struct glspv_node *constant, uint32_t index)
{
    return glspv_extend_integer_bits(
        constant->type->scalar,
        constant->scalars[constant->type->kind == GLSPV_TYPE_SCALAR ? 0 : index]);
}

// GLSL 4.60, 5.9. A floating-point division by zero is the usual way to write an infinity.
static void check_division(struct glspv_analysis *analysis, const struct glspv_node *node)
{
    const struct glspv_node *left = node->operands->left, *right = node->operands->right;
    bool is_truncated = false;
    for (uint32_t i = 0; i < glspv_count_scalars(node->type); i++) {
        int64_t divisor = get_component(right, i);
        if (!divisor) {
            glspv_add_finding(analysis, GLSPV_WARNING_DIVISION_BY_ZERO, &node->loc,
                              "integer %s by zero has an undefined result",
                              node->op == GLSPV_OP_DIVIDE ? "division" : "remainder");
            return;
        }
        is_truncated |= left->kind == GLSPV_NODE_CONSTANT && divisor != -1 &&
                        get_component(left, i) % divisor != 0;
    }
    if (is_truncated && node->op == GLSPV_OP_DIVIDE)
        *glspv_map_get_or_insert(analysis->ctx, &analysis->truncated_quotients, (uintptr_t)node,
                                 0) = (void *)&node->loc;
}

static void check_shift(struct glspv_analysis *analysis, const struct glspv_node *node)
{
    uint32_t width = glspv_get_scalar_bit_width(node->type->scalar);
    for (uint32_t i = 0; i < glspv_count_scalars(node->type); i++) {
        int64_t count = get_component(node->operands->right, i);
        if (count >= 0 && count < width)
            continue;
        glspv_add_finding(analysis, GLSPV_WARNING_SHIFT_COUNT, &node->loc,
                          "shift count %lld is outside the range 0 to %u of '%s'", (long long)count,
                          width - 1, glspv_get_type_name(analysis->ctx, node->type));
        return;
    }
}

// A constructor around a run-time quotient, as in `vec2(i % 4, i / 4)`, states the intent.
static void check_conversion(struct glspv_analysis *analysis, const struct glspv_node *node,
                             bool is_explicit)
{
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_node *operand = node->children[i];
        bool is_quotient =
            operand->kind == GLSPV_NODE_CONSTANT
                ? glspv_map_get(&analysis->truncated_quotients, (uintptr_t)operand, 0) != nullptr
                : !is_explicit && operand->kind == GLSPV_NODE_OPERATION &&
                      operand->op == GLSPV_OP_DIVIDE && is_integer_value(operand);
        if (is_quotient)
            glspv_add_finding(analysis, GLSPV_WARNING_INTEGER_DIVISION, &operand->loc,
                              "integer division discards the remainder before the conversion to "
                              "'%s'",
                              glspv_get_type_name(analysis->ctx, node->type));
    }
}

void glspv_analyze_arithmetic(struct glspv_analysis *analysis, const struct glspv_node *node,
                              bool is_explicit_conversion)
{
    if (node->kind == GLSPV_NODE_CONSTRUCT && glspv_is_numeric(node->type) &&
        glspv_is_float(node->type->scalar))
        check_conversion(analysis, node, is_explicit_conversion);
    if (node->child_count != 2 || node->operands->right->kind != GLSPV_NODE_CONSTANT ||
        !is_integer_value(node))
        return;
    if (node->op == GLSPV_OP_DIVIDE || node->op == GLSPV_OP_MODULO)
        check_division(analysis, node);
    else if (node->op == GLSPV_OP_SHIFT_LEFT || node->op == GLSPV_OP_SHIFT_RIGHT)
        check_shift(analysis, node);
}
