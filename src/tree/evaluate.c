// Evaluates conversions, constructors, access expressions and comparisons of whole objects.
#include "tree/evaluation.h"

#include "tree/properties.h"

#include <assert.h>
#include <math.h>

int64_t glspv_extend_integer_bits(enum glspv_scalar scalar, uint64_t bits)
{
    uint64_t sign =
        glspv_is_signed(scalar) ? UINT64_C(1) << (glspv_get_scalar_bit_width(scalar) - 1) : 0;
    return (int64_t)((bits ^ sign) - sign);
}

// The result is undefined for an out-of-range `value`. It saturates, except that a negative value
// wraps when `to` is unsigned, as on most devices.
static uint64_t convert_real_to_integer(double value, enum glspv_scalar to)
{
    int width = (int)glspv_get_scalar_bit_width(to);
    double upper_bound = ldexp(1, width - glspv_is_signed(to)), lower_bound = -ldexp(1, width - 1);
    if (isnan(value))
        return 0;
    if (value >= upper_bound)
        return glspv_mask_low_bits(UINT64_MAX, (uint32_t)width - glspv_is_signed(to));
    return value < 0 ? (uint64_t)(int64_t)fmax(value, lower_bound) : (uint64_t)value;
}

// A 64-bit integer is converted directly to float; converting through double would round twice.
static double convert_integer_to_real(uint64_t bits, enum glspv_scalar from, enum glspv_scalar to)
{
    int64_t value = glspv_extend_integer_bits(from, bits);
    if (to == GLSPV_FLOAT)
        return glspv_is_signed(from) ? (float)value : (float)bits;
    return glspv_is_signed(from) ? (double)value : (double)bits;
}

uint64_t glspv_convert_bits(uint64_t bits, enum glspv_scalar from, enum glspv_scalar to)
{
    if (from == to)
        return bits;
    bool real = glspv_is_float(from);
    if (to == GLSPV_BOOL)
        return real ? glspv_decode_float(from, bits) != 0 : bits != 0;
    if (glspv_is_float(to))
        return glspv_encode_float(to, real ? glspv_decode_float(from, bits)
                                           : convert_integer_to_real(bits, from, to));
    uint64_t wide = real ? convert_real_to_integer(glspv_decode_float(from, bits), to)
                         : (uint64_t)glspv_extend_integer_bits(from, bits);
    return glspv_mask_low_bits(wide, glspv_get_scalar_bit_width(to));
}

// Builds a diagonal matrix if `from` is a scalar. If it is a matrix, copies the common elements
// over an identity matrix.
static void resize_matrix(const struct glspv_type *type, const struct glspv_node *from,
                          uint64_t *out)
{
    bool scalar = from->type->kind == GLSPV_TYPE_SCALAR;
    uint32_t columns = scalar ? 0 : from->type->count,
             rows = scalar ? 0 : from->type->element->count;
    uint64_t diagonal = scalar
                            ? glspv_convert_bits(*from->scalars, from->type->scalar, type->scalar)
                            : glspv_encode_float(type->scalar, 1);
    for (uint32_t column = 0; column < type->count; column++)
        for (uint32_t row = 0; row < type->element->count; row++)
            *out++ = column < columns && row < rows
                         ? glspv_convert_bits(from->scalars[column * rows + row],
                                              from->type->scalar, type->scalar)
                         : (row == column) * diagonal;
}

// A 'uvec2' isn't folded, since a constant reference needs 64-bit integers.
static bool is_address(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_REFERENCE || type == glspv_get_scalar_type(GLSPV_UINT64);
}

static const uint64_t *evaluate_constructor(struct glspv_context *ctx,
                                            const struct glspv_node *node)
{
    const struct glspv_type *type = node->type;
    const struct glspv_node *first = node->children[0];
    if (type->kind == GLSPV_TYPE_REFERENCE ||
        (glspv_is_numeric(type) && first->type->kind == GLSPV_TYPE_REFERENCE))
        return is_address(type) && is_address(first->type) ? first->scalars : nullptr;
    // All components of a constant cooperative matrix are one scalar.
    bool numeric =
        glspv_is_foldable_numeric_type(type) || type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX;
    if (!numeric && !glspv_is_aggregate(type))
        return nullptr;
    uint32_t total = glspv_count_scalars(type), written_count = 0;
    uint64_t *out = GLSPV_NEW(ctx, uint64_t, total);
    if (type->kind == GLSPV_TYPE_MATRIX && node->child_count == 1 &&
        first->type->kind != GLSPV_TYPE_VECTOR) {
        resize_matrix(type, first, out);
        return out;
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_node *child = node->children[i];
        for (uint32_t j = 0, count = glspv_count_scalars(child->type);
             j < count && written_count < total; j++)
            out[written_count++] =
                numeric ? glspv_convert_bits(child->scalars[j], child->type->scalar, type->scalar)
                        : child->scalars[j];
    }
    while (written_count < total) // `vec4(x)`
        out[written_count++] = out[0];
    return out;
}

// The result of a member or element access aliases the scalars of its base.
static const uint64_t *evaluate_access(struct glspv_context *ctx, const struct glspv_node *node)
{
    const struct glspv_node *base = node->operands->base;
    if (base->type->kind == GLSPV_TYPE_REFERENCE ||
        base->type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX)
        return nullptr;
    if (node->kind == GLSPV_NODE_INDEX) {
        uint64_t index = *node->operands->index->scalars;
        return index < base->type->count ? base->scalars + index * glspv_count_scalars(node->type)
                                         : nullptr;
    }
    if (node->kind == GLSPV_NODE_MEMBER)
        return base->scalars + glspv_get_scalar_offset(base->type, node->member);
    uint64_t *out = GLSPV_NEW(ctx, uint64_t, node->type->count);
    for (uint32_t i = 0; i < node->type->count; i++)
        out[i] = base->scalars[node->swizzle[i]];
    return out;
}

// Compares `a` and `b` from index `*cursor`, and advances it. NaN equals nothing, and -0 equals 0.
static bool are_constants_equal(const struct glspv_type *type, const uint64_t *a, const uint64_t *b,
                                uint32_t *cursor)
{
    if (type->kind == GLSPV_TYPE_SCALAR || type->kind == GLSPV_TYPE_REFERENCE) {
        uint64_t x = a[*cursor], y = b[(*cursor)++];
        return glspv_is_float(type->scalar)
                   ? glspv_decode_float(type->scalar, x) == glspv_decode_float(type->scalar, y)
                   : x == y;
    }
    for (uint32_t i = 0; i < type->count; i++)
        if (!are_constants_equal(glspv_get_element_type(type, i), a, b, cursor))
            return false;
    return true;
}

static const uint64_t *evaluate_operation(struct glspv_context *ctx, const struct glspv_node *node)
{
    if (!node->child_count || !glspv_is_foldable_numeric_type(node->type))
        return nullptr;
    const struct glspv_node *first = node->children[0];
    struct glspv_evaluation evaluation = {node, first->type->scalar,
                                          glspv_count_scalars(node->type), nullptr};
    evaluation.result = GLSPV_NEW(ctx, uint64_t, evaluation.scalar_count);
    if (node->op == GLSPV_OP_EQUAL || node->op == GLSPV_OP_NOT_EQUAL) {
        bool same = are_constants_equal(first->type, first->scalars, node->operands->right->scalars,
                                        &(uint32_t){});
        *evaluation.result = same == (node->op == GLSPV_OP_EQUAL);
        return evaluation.result;
    }
    return glspv_evaluate_vectors(&evaluation) || glspv_evaluate_components(&evaluation)
               ? evaluation.result
               : nullptr;
}

const uint64_t *glspv_evaluate_constant(struct glspv_context *ctx, const struct glspv_node *node)
{
    for (uint32_t i = 0; i < node->child_count; i++)
        assert(node->children[i]->kind == GLSPV_NODE_CONSTANT);
    if (node->kind == GLSPV_NODE_CONSTRUCT)
        return evaluate_constructor(ctx, node);
    if (node->kind == GLSPV_NODE_OPERATION)
        return evaluate_operation(ctx, node);
    if (node->kind == GLSPV_NODE_TERNARY)
        return (*node->operands->condition->scalars ? node->operands->then_branch
                                                    : node->operands->else_branch)
            ->scalars;
    return glspv_is_access_expression(node) ? evaluate_access(ctx, node) : nullptr;
}

// The total size of all folded constants is limited to this multiple of the `object_scalars` limit.
enum { FOLDED_SCALAR_LIMIT_FACTOR = 6 };

void glspv_count_folded_scalars(struct glspv_context *ctx, uint64_t *total,
                                const struct glspv_loc *loc, const struct glspv_node *node)
{
    const struct glspv_type *type = node->type;
    if (node->kind == GLSPV_NODE_OPERATION && node->child_count && glspv_is_numeric(type))
        type = node->children[0]->type;
    if (glspv_is_numeric(type) ||
        (node->kind != GLSPV_NODE_CONSTRUCT && node->kind != GLSPV_NODE_OPERATION))
        return;
    uint32_t count = glspv_count_scalars(type), limit = ctx->limits.object_scalars;
    if (count > limit)
        glspv_raise_error(ctx, loc, "constant of %u scalars is larger than the limit of %u scalars",
                          count, limit);
    *total += count;
    if (*total > (uint64_t)limit * FOLDED_SCALAR_LIMIT_FACTOR)
        glspv_raise_error(
            ctx, loc, "the total size of folded constants exceeds %d times the limit of %u scalars",
            FOLDED_SCALAR_LIMIT_FACTOR, limit);
}

const struct glspv_node *
glspv_evaluate_with_defaults(const struct glspv_default_evaluator *evaluator,
                             const struct glspv_node *node)
{
    struct glspv_context *ctx = evaluator->ctx;
    if (!node || node->kind == GLSPV_NODE_CONSTANT)
        return node;
    if (node->kind == GLSPV_NODE_VARIABLE)
        return evaluator->get_variable_default(evaluator, node->variable);
    struct glspv_node *copy = glspv_copy_bytes(ctx, node, sizeof *node);
    copy->children = GLSPV_NEW(ctx, struct glspv_node *, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++) {
        copy->children[i] =
            (struct glspv_node *)glspv_evaluate_with_defaults(evaluator, node->children[i]);
        if (!copy->children[i])
            return nullptr;
    }
    if (glspv_count_scalars(node->type) > ctx->limits.object_scalars)
        return nullptr;
    glspv_count_folded_scalars(ctx, evaluator->folded_scalars, &node->loc, node);
    const uint64_t *scalars = glspv_evaluate_constant(ctx, copy);
    *copy = (struct glspv_node){GLSPV_NODE_CONSTANT, .type = node->type, .scalars = scalars};
    return scalars ? copy : nullptr;
}
