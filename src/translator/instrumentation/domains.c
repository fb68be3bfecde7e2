// Operations whose result GLSL leaves undefined for some operands (GLSL 4.60, 5.9 and 8).
#include "translator/instrumentation/hooks.h"
#include "translator/instrumentation/internal.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

// Returns, per component, whether the operands `x` are outside the domain.
typedef glspv_id domain_test(struct glspv_translator *translator, const glspv_operand *x);

// Returns the constant `value` with the type of `model`.
static glspv_id get_constant_like(struct glspv_translator *translator, glspv_id model, int value)
{
    uint32_t component_count =
        glspv_get_vector_size(translator->builder, glspv_get_type_id(translator->builder, model));
    return glspv_get_numeric_constant(
        translator,
        glspv_get_vector_type(glspv_get_value_scalar_type(translator, model), component_count),
        value);
}

// Comparisons with NaN are false, so NaN is in every domain; a separate check detects it.
static glspv_id emit_comparison(struct glspv_translator *translator, glspv_id x, enum glspv_op op,
                                glspv_id y)
{
    glspv_id bools = glspv_get_numeric_type_id(
        translator, GLSPV_BOOL,
        glspv_get_vector_size(translator->builder, glspv_get_type_id(translator->builder, x)));
    return glspv_emit_operation(translator, op, glspv_get_value_scalar_type(translator, x), bools,
                                GLSPV_OPS(x, y));
}

static glspv_id emit_abs(struct glspv_translator *translator, glspv_id x)
{
    return glspv_emit_glsl_std(translator->builder, GLSLstd450FAbs,
                               glspv_get_type_id(translator->builder, x), GLSPV_OPS(x));
}

static glspv_id is_zero(struct glspv_translator *translator, const glspv_operand *x)
{
    return emit_comparison(translator, x[0], GLSPV_OP_COMPONENT_EQUAL,
                           get_constant_like(translator, x[0], 0));
}

static glspv_id is_negative(struct glspv_translator *translator, const glspv_operand *x)
{
    return emit_comparison(translator, x[0], GLSPV_OP_LESS, get_constant_like(translator, x[0], 0));
}

static glspv_id is_not_positive(struct glspv_translator *translator, const glspv_operand *x)
{
    return emit_comparison(translator, x[0], GLSPV_OP_LESS_EQUAL,
                           get_constant_like(translator, x[0], 0));
}

static glspv_id is_below_one(struct glspv_translator *translator, const glspv_operand *x)
{
    return emit_comparison(translator, x[0], GLSPV_OP_LESS, get_constant_like(translator, x[0], 1));
}

static glspv_id is_abs_above_one(struct glspv_translator *translator, const glspv_operand *x)
{
    glspv_id size = emit_abs(translator, x[0]);
    return emit_comparison(translator, size, GLSPV_OP_GREATER,
                           get_constant_like(translator, size, 1));
}

static glspv_id is_abs_at_least_one(struct glspv_translator *translator, const glspv_operand *x)
{
    glspv_id size = emit_abs(translator, x[0]);
    return emit_comparison(translator, size, GLSPV_OP_GREATER_EQUAL,
                           get_constant_like(translator, size, 1));
}

static glspv_id is_pow_undefined(struct glspv_translator *translator, const glspv_operand *x)
{
    glspv_id pole = is_zero(translator, x);
    pole = glspv_combine_guards(translator, pole, is_not_positive(translator, x + 1));
    return glspv_emit_arithmetic(translator, SpvOpLogicalOr, pole, is_negative(translator, x));
}

static glspv_id are_both_zero(struct glspv_translator *translator, const glspv_operand *x)
{
    glspv_id first = is_zero(translator, x);
    return glspv_combine_guards(translator, first, is_zero(translator, x + 1));
}

static glspv_id is_zero_vector(struct glspv_translator *translator, const glspv_operand *x)
{
    glspv_id nonzero =
        glspv_emit_arithmetic(translator, SpvOpLogicalNot, is_zero(translator, x), 0);
    return glspv_emit_arithmetic(translator, SpvOpLogicalNot, glspv_emit_any(translator, nonzero),
                                 0);
}

static glspv_id are_descending(struct glspv_translator *translator, const glspv_operand *x)
{
    return emit_comparison(translator, x[0], GLSPV_OP_GREATER, x[1]);
}

static glspv_id are_not_ascending(struct glspv_translator *translator, const glspv_operand *x)
{
    return emit_comparison(translator, x[0], GLSPV_OP_GREATER_EQUAL, x[1]);
}

// The next two tests have the bit width as an extra operand, and compare as unsigned.
static glspv_id is_shift_out_of_range(struct glspv_translator *translator, const glspv_operand *x)
{
    return glspv_emit_predicate(translator, SpvOpUGreaterThanEqual, x[0], x[1]);
}

static glspv_id is_bitfield_out_of_range(struct glspv_translator *translator,
                                         const glspv_operand *x)
{
    glspv_id starts_past = glspv_emit_predicate(translator, SpvOpUGreaterThan, x[0], x[2]);
    glspv_id ends_past =
        glspv_emit_predicate(translator, SpvOpUGreaterThan, x[1],
                             glspv_emit_arithmetic(translator, SpvOpISub, x[2], x[0]));
    return glspv_emit_arithmetic(translator, SpvOpLogicalOr, starts_past, ends_past);
}

enum {
    INTEGERS_ONLY = 1,
    HAS_WIDTH_OPERAND = 2,
    TRAPS = 4, // the invalid operand must be replaced before the operation
};

static const struct domain {
    domain_test *is_outside;
    uint8_t first, count, traits; // the operands to test
    const char *message;
} domains[GLSPV_OP_COUNT] = {
    [GLSPV_OP_DIVIDE] = {is_zero, 1, 1, INTEGERS_ONLY | TRAPS, "integer division by %g"},
    [GLSPV_OP_MODULO] = {is_zero, 1, 1, TRAPS, "remainder of a division by %g"},
    [GLSPV_OP_SHIFT_LEFT] = {is_shift_out_of_range, 1, 1, HAS_WIDTH_OPERAND,
                             "shift by %g is out of range (width %g)"},
    [GLSPV_OP_SHIFT_RIGHT] = {is_shift_out_of_range, 1, 1, HAS_WIDTH_OPERAND,
                              "shift by %g is out of range (width %g)"},
    [GLSPV_OP_ASIN] = {is_abs_above_one, 0, 1, 0, "asin of %g, which is outside [-1, 1]"},
    [GLSPV_OP_ACOS] = {is_abs_above_one, 0, 1, 0, "acos of %g, which is outside [-1, 1]"},
    [GLSPV_OP_ATAN2] = {are_both_zero, 0, 2, 0, "atan of %g and %g, which are both zero"},
    [GLSPV_OP_ACOSH] = {is_below_one, 0, 1, 0, "acosh of %g, which is below 1"},
    [GLSPV_OP_ATANH] = {is_abs_at_least_one, 0, 1, 0, "atanh of %g, which is outside (-1, 1)"},
    [GLSPV_OP_POW] = {is_pow_undefined, 0, 2, 0, "pow is undefined for base %g and exponent %g"},
    [GLSPV_OP_LOG] = {is_not_positive, 0, 1, 0, "log of %g, which is not positive"},
    [GLSPV_OP_LOG2] = {is_not_positive, 0, 1, 0, "log2 of %g, which is not positive"},
    [GLSPV_OP_SQRT] = {is_negative, 0, 1, 0, "sqrt of %g, which is negative"},
    [GLSPV_OP_INVERSE_SQRT] = {is_not_positive, 0, 1, 0,
                               "inversesqrt of %g, which is not positive"},
    [GLSPV_OP_CLAMP] = {are_descending, 1, 2, 0, "clamp's minimum %g is above its maximum %g"},
    [GLSPV_OP_SMOOTH_STEP] = {are_not_ascending, 0, 2, 0,
                              "smoothstep's edge %g is not below its edge %g"},
    [GLSPV_OP_NORMALIZE] = {is_zero_vector, 0, 1, 0, "normalize of %g, which has no direction"},
    [GLSPV_OP_BITFIELD_EXTRACT] = {is_bitfield_out_of_range, 1, 2, HAS_WIDTH_OPERAND,
                                   "a field at offset %g with %g bits is out of range (width %g)"},
    [GLSPV_OP_BITFIELD_INSERT] = {is_bitfield_out_of_range, 2, 2, HAS_WIDTH_OPERAND,
                                  "a field at offset %g with %g bits is out of range (width %g)"},
};

// `bvec emit_domain_check_body(uint site, operands...)`, for the operation in `variant`.
static glspv_id emit_domain_check_body(struct glspv_translator *translator,
                                       const struct glspv_helper_function *helper)
{
    glspv_id failed = domains[helper->variant].is_outside(translator, helper->parameters.items + 1);
    glspv_record_failure_if(translator, helper, GLSPV_CHECK_MATH,
                            glspv_emit_any(translator, failed));
    return failed;
}

// The builder does not fold float comparisons, and `clamp(x, 0.0, 1.0)` should need no check.
static bool has_ascending_constants(const struct glspv_node *node, const struct domain *domain)
{
    if (domain->is_outside != are_descending && domain->is_outside != are_not_ascending)
        return false;
    const struct glspv_node *low = node->children[domain->first],
                            *high = node->children[domain->first + 1];
    enum glspv_scalar scalar = low->type->scalar;
    if (low->kind != GLSPV_NODE_CONSTANT || high->kind != GLSPV_NODE_CONSTANT ||
        low->type != high->type || !glspv_is_float(scalar))
        return false;
    for (uint32_t i = 0; i < low->type->count; i++)
        if (glspv_decode_float(scalar, low->scalars[i]) >=
            glspv_decode_float(scalar, high->scalars[i]))
            return false;
    return true;
}

static const struct domain *find_domain(const struct glspv_node *node)
{
    const struct domain *domain = &domains[node->op];
    if (!domain->is_outside || !glspv_is_scalar_or_vector(node->type))
        return nullptr;
    bool exempt = domain->traits & INTEGERS_ONLY && glspv_is_float(node->type->scalar);
    return exempt || has_ascending_constants(node, domain) ? nullptr : domain;
}

// Returns a bool per component that is true outside `domain`, or 0 if that is impossible.
static glspv_id check_operands(struct glspv_translator *translator, const struct glspv_node *node,
                               const struct domain *domain, struct glspv_operands operands)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_operands values = {};
    glspv_push_operands(builder, &values,
                        (struct glspv_operands){operands.items + domain->first, domain->count, 0});
    if (domain->traits & HAS_WIDTH_OPERAND)
        glspv_push_operand(builder, &values,
                           get_constant_like(translator, values.items[0],
                                             (int)glspv_get_scalar_bit_width(node->type->scalar)));
    // unused, so removed from the module
    glspv_id probe = domain->is_outside(translator, values.items);
    glspv_id bools = glspv_get_type_id(builder, probe);
    if (probe == glspv_intern_zero(builder, bools))
        return 0;
    struct glspv_helper_function check = {
        .name = "glspv_outside", .body = emit_domain_check_body, .variant = node->op};
    return glspv_call_check_helper(translator, check, bools, GLSPV_CHECK_MATH, domain->message,
                                   values);
}

static bool can_overflow(enum glspv_op op)
{
    switch (op) {
    case GLSPV_OP_NEGATE:
    case GLSPV_OP_BITCAST:
    case GLSPV_OP_TRANSPOSE:
    case GLSPV_OP_MIN:
    case GLSPV_OP_MAX:
    case GLSPV_OP_CLAMP:
    case GLSPV_OP_ABS:
    case GLSPV_OP_SIGN:
    case GLSPV_OP_FLOOR:
    case GLSPV_OP_TRUNC:
    case GLSPV_OP_ROUND:
    case GLSPV_OP_ROUND_EVEN:
    case GLSPV_OP_CEIL:
    case GLSPV_OP_FRACT:
        return false;
    default:
        return true;
    }
}

glspv_id glspv_instrument_calculation(struct glspv_translator *translator,
                                      const struct glspv_node *node, struct glspv_operands operands,
                                      glspv_id (*calculate)(struct glspv_translator *,
                                                            const struct glspv_node *,
                                                            struct glspv_operands))
{
    if (translator->builder->state.specializing)
        return calculate(translator, node, operands);
    const struct domain *domain =
        glspv_is_check_enabled(translator, GLSPV_CHECK_MATH) ? find_domain(node) : nullptr;
    glspv_id failed = domain ? check_operands(translator, node, domain, operands) : 0;
    struct glspv_operands safe = {};
    glspv_push_operands(translator->builder, &safe, operands);
    if (failed && domain->traits & TRAPS)
        safe.items[1] =
            glspv_emit_select(translator->builder, failed,
                              get_constant_like(translator, safe.items[1], 1), safe.items[1]);
    glspv_id result = calculate(translator, node, safe);
    if (failed)
        result = glspv_emit_zero_if(translator, failed, result);
    if (glspv_is_check_enabled(translator, GLSPV_CHECK_NAN_ALL) && can_overflow(node->op))
        result = glspv_check_finite_result(translator, result, operands);
    return result;
}
