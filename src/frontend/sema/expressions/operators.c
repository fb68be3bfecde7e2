// The operators (GLSL 4.60, 5.7 to 5.10).
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/extensions/bindless.h"
#include "frontend/sema/extensions/extensions.h"

enum family { ARITHMETIC, INTEGER, SHIFT, LOGICAL, RELATIONAL, EQUALITY };

static const uint8_t families[GLSPV_OP_COUNT] = {
    [GLSPV_OP_MODULO] = INTEGER,           [GLSPV_OP_BITWISE_AND] = INTEGER,
    [GLSPV_OP_BITWISE_OR] = INTEGER,       [GLSPV_OP_BITWISE_XOR] = INTEGER,
    [GLSPV_OP_BITWISE_NOT] = INTEGER,      [GLSPV_OP_SHIFT_LEFT] = SHIFT,
    [GLSPV_OP_SHIFT_RIGHT] = SHIFT,        [GLSPV_OP_LOGICAL_AND] = LOGICAL,
    [GLSPV_OP_LOGICAL_OR] = LOGICAL,       [GLSPV_OP_LOGICAL_XOR] = LOGICAL,
    [GLSPV_OP_LOGICAL_NOT] = LOGICAL,      [GLSPV_OP_LESS] = RELATIONAL,
    [GLSPV_OP_GREATER] = RELATIONAL,       [GLSPV_OP_LESS_EQUAL] = RELATIONAL,
    [GLSPV_OP_GREATER_EQUAL] = RELATIONAL, [GLSPV_OP_EQUAL] = EQUALITY,
    [GLSPV_OP_NOT_EQUAL] = EQUALITY,
};

static bool is_cooperative_matrix(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX;
}

static bool is_long_vector(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_LONG_VECTOR;
}

static bool accepts_operand(enum family family, const struct glspv_type *type)
{
    if (family == LOGICAL)
        return type == glspv_get_scalar_type(GLSPV_BOOL);
    if (family == INTEGER || family == SHIFT)
        return (glspv_is_scalar_or_vector(type) || is_long_vector(type)) &&
               glspv_is_integer(type->scalar);
    if (family == RELATIONAL)
        return type->kind == GLSPV_TYPE_SCALAR && type->scalar != GLSPV_BOOL;
    return (glspv_is_numeric(type) || is_cooperative_matrix(type) || is_long_vector(type)) &&
           type->scalar != GLSPV_BOOL;
}

// Returns true if a value of `type` can be assigned, compared or selected as a whole; otherwise
// reports an error.
static bool check_whole_value_use(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                  const struct glspv_type *type, bool allows_handles)
{
    if (glspv_is_numeric(type))
        return true;
    uint32_t contents = glspv_get_type_contents(type);
    if (allows_handles && glspv_accept_handles(sema, type))
        contents &= ~(uint32_t)GLSPV_HAS_OPAQUE;
    const char *error_reason = glspv_get_innermost_type(type)->block ? "a block"
                               : contents & GLSPV_HAS_OPAQUE         ? "opaque"
                               : contents & GLSPV_HAS_UNSIZED_ARRAY  ? "an unsized array"
                               : type->kind == GLSPV_TYPE_STRING
                                   ? "only for debugPrintfEXT() and SPIR-V intrinsics"
                                   : nullptr;
    if (error_reason) {
        glspv_report_error(sema, loc_token, "'%s' does not accept '%s', which is %s",
                           loc_token->identifier->text, glspv_format_diagnostic_type(sema, type),
                           error_reason);
        return false;
    }
    // GLSL 1.10 has no array values, and ESSL 1.00 also excludes structs that contain arrays.
    bool arrays = glspv_is_es(sema) ? contents & GLSPV_HAS_ARRAY : type->kind == GLSPV_TYPE_ARRAY;
    return (!arrays || glspv_require_feature(sema, loc_token, GLSPV_ARRAY_VALUES)) &&
           glspv_require_arithmetic_support(sema, loc_token, type);
}

struct glspv_node *glspv_build_unary(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     enum glspv_op op, struct glspv_node *operand)
{
    const struct glspv_type *type = operand->type;
    if (!glspv_check_readable(sema, loc_token, operand))
        return glspv_build_error_node(sema);
    bool is_lenient_plus = !op && !glspv_is_strict(sema); // glslc allows unary `+` on any type
    if (!is_lenient_plus &&
        (!accepts_operand(families[op], type) || glspv_is_small_float(type->scalar)))
        return glspv_report_error(sema, loc_token, "invalid operand to unary '%s' ('%s')",
                                  loc_token->identifier->text,
                                  glspv_format_diagnostic_type(sema, type));
    if (families[op] == INTEGER)
        glspv_require_feature(sema, loc_token, GLSPV_BITWISE_OPERATORS);
    glspv_require_arithmetic_support(sema, loc_token, type);
    return op ? glspv_fold_node(sema, loc_token,
                                glspv_build_operation(sema, loc_token, op, type, &operand, 1))
              : operand;
}

// GLSL 4.60, 5.10.
static const struct glspv_type *get_product_type(const struct glspv_type *a,
                                                 const struct glspv_type *b)
{
    uint32_t rows_of_b = b->kind == GLSPV_TYPE_MATRIX ? b->element->count : b->count;
    if (a->count != rows_of_b)
        return nullptr;
    if (a->kind == GLSPV_TYPE_VECTOR)
        return glspv_get_vector_type(a->scalar, b->count);
    return b->kind == GLSPV_TYPE_VECTOR
               ? a->element
               : glspv_get_matrix_type(a->scalar, b->count, a->element->count);
}

// Two matrices of the same type combine component-wise, except for multiplication of NV matrices.
// Both kinds can be multiplied by a scalar.
static const struct glspv_type *get_cooperative_result_type(enum glspv_op op,
                                                            const struct glspv_type *a,
                                                            const struct glspv_type *b)
{
    if (glspv_are_types_identical(a, b))
        return op != GLSPV_OP_MULTIPLY || a->count == 4 ? a : nullptr;
    const struct glspv_type *matrix = is_cooperative_matrix(a) ? a : b,
                            *scalar = matrix == a ? b : a;
    return op == GLSPV_OP_MULTIPLY && scalar == matrix->element ? matrix : nullptr;
}

// A cooperative vector doesn't support `%`, and accepts a scalar operand only in a multiplication.
static const struct glspv_type *get_long_vector_result_type(enum glspv_op op,
                                                            const struct glspv_type *a,
                                                            const struct glspv_type *b)
{
    const struct glspv_type *vector = is_long_vector(a) ? a : b, *other = vector == a ? b : a;
    if (other == vector->element)
        return !vector->cooperative || op == GLSPV_OP_MULTIPLY ? vector : nullptr;
    return glspv_are_types_identical(a, b) && !(a->cooperative && op == GLSPV_OP_MODULO) ? a
                                                                                         : nullptr;
}

// Returns the result type for operands of the same scalar type, or NULL if their shapes are
// incompatible.
static const struct glspv_type *
get_arithmetic_result_type(enum glspv_op op, const struct glspv_type *a, const struct glspv_type *b)
{
    if (a == b && glspv_is_scalar_or_vector(a))
        return a;
    if (is_cooperative_matrix(a) || is_cooperative_matrix(b))
        return get_cooperative_result_type(op, a, b);
    if (is_long_vector(a) || is_long_vector(b))
        return get_long_vector_result_type(op, a, b);
    if (a->kind == GLSPV_TYPE_SCALAR || b->kind == GLSPV_TYPE_SCALAR)
        return a->kind == GLSPV_TYPE_SCALAR ? b : a;
    if (op == GLSPV_OP_MULTIPLY && (a->kind == GLSPV_TYPE_MATRIX || b->kind == GLSPV_TYPE_MATRIX))
        return get_product_type(a, b);
    return a == b ? a : nullptr;
}

// Converts the operands. Returns the result type, or NULL if the operand types are invalid.
static const struct glspv_type *resolve_binary_type(struct glspv_sema *sema,
                                                    const struct glspv_token *loc_token,
                                                    enum glspv_op op, struct glspv_node **left,
                                                    struct glspv_node **right)
{
    enum family family = families[op];
    const struct glspv_type *a = (*left)->type, *b = (*right)->type,
                            *boolean = glspv_get_scalar_type(GLSPV_BOOL);
    if (family == EQUALITY) {
        glspv_convert_to_common_type(sema, loc_token, left, right);
        bool comparable =
            a->kind != GLSPV_TYPE_VOID && a->kind != GLSPV_TYPE_INTRINSIC &&
            glspv_get_innermost_type(a) != sema->declarations.yuv_standard &&
            !(glspv_get_type_contents((*left)->type) &
              (GLSPV_HAS_COOPERATIVE | GLSPV_HAS_SPECIALIZED_ARRAY | GLSPV_HAS_SMALL_FLOAT)) &&
            a->kind != GLSPV_TYPE_REFERENCE;
        return comparable && glspv_are_types_identical((*left)->type, (*right)->type) ? boolean
                                                                                      : nullptr;
    }
    if (!accepts_operand(family, a) || !accepts_operand(family, b))
        return nullptr;
    if (family == SHIFT)
        return b->kind == GLSPV_TYPE_SCALAR || (a->kind == b->kind && glspv_has_same_length(a, b) &&
                                                a->cooperative == b->cooperative)
                   ? a
                   : nullptr;
    if (!is_cooperative_matrix(a) && !is_cooperative_matrix(b) &&
        !glspv_convert_to_common_type(sema, loc_token, left, right))
        return nullptr;
    if (glspv_is_small_float((*left)->type->scalar))
        return nullptr;
    return family == RELATIONAL ? boolean
                                : get_arithmetic_result_type(op, (*left)->type, (*right)->type);
}

static struct glspv_node *report_invalid_operands(struct glspv_sema *sema,
                                                  const struct glspv_token *loc_token,
                                                  const struct glspv_type *a,
                                                  const struct glspv_type *b)
{
    return glspv_report_error(sema, loc_token, "invalid operands to '%s' ('%s' and '%s')",
                              loc_token->identifier->text, glspv_format_diagnostic_type(sema, a),
                              glspv_format_diagnostic_type(sema, b));
}

static void require_operator_support(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     enum glspv_op op, const struct glspv_type *a,
                                     const struct glspv_type *b)
{
    if (families[op] == INTEGER || families[op] == SHIFT)
        glspv_require_feature(sema, loc_token, GLSPV_BITWISE_OPERATORS);
    else if (families[op] == EQUALITY)
        check_whole_value_use(sema, loc_token, a, false);
    glspv_require_arithmetic_support(sema, loc_token, a);
    if (b != a)
        glspv_require_arithmetic_support(sema, loc_token, b);
}

// Returns the result type of `+`, `-`, `*` or `/` on `float`, `int` or `uint` scalars and vectors
// that need no conversion, or NULL for any other operation. Most operations are of this kind.
static const struct glspv_type *
get_basic_arithmetic_type(enum glspv_op op, const struct glspv_type *a, const struct glspv_type *b)
{
    bool is_basic = a->scalar == GLSPV_FLOAT || a->scalar == GLSPV_INT || a->scalar == GLSPV_UINT;
    const struct glspv_type *type = a->kind == GLSPV_TYPE_SCALAR ? b : a;
    return families[op] == ARITHMETIC && is_basic && glspv_is_scalar_or_vector(type) &&
                   (a == b || a == type->element || b == type->element)
               ? type
               : nullptr;
}

struct glspv_node *glspv_build_binary(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                      enum glspv_op op, struct glspv_node *left,
                                      struct glspv_node *right)
{
    if (!glspv_check_readable(sema, loc_token, left) ||
        !glspv_check_readable(sema, loc_token, right))
        return glspv_build_error_node(sema);
    const struct glspv_type *a = left->type, *b = right->type,
                            *type = get_basic_arithmetic_type(op, a, b);
    if (!type) {
        type = resolve_binary_type(sema, loc_token, op, &left, &right);
        if (!type) {
            struct glspv_node *result =
                glspv_build_reference_arithmetic(sema, loc_token, op, left, right);
            return result ? result : report_invalid_operands(sema, loc_token, a, b);
        }
        require_operator_support(sema, loc_token, op, a, b);
    }
    struct glspv_node *node =
        glspv_build_operation(sema, loc_token, op, type, GLSPV_NODES(left, right));
    if (families[op] == SHIFT)
        node->precision = left->precision;
    return glspv_fold_node(sema, loc_token, node);
}

// `a op= b` is `a = a op b`, where only `b` may be converted.
static struct glspv_node *build_compound_assignment(struct glspv_sema *sema,
                                                    const struct glspv_token *loc_token,
                                                    enum glspv_op op, struct glspv_node *target,
                                                    struct glspv_node *value)
{
    if (!glspv_check_readable_leniently(sema, loc_token, target) ||
        !glspv_check_readable(sema, loc_token, value))
        return glspv_build_error_node(sema);
    struct glspv_node *left = target, *right = value;
    const struct glspv_type *type = resolve_binary_type(sema, loc_token, op, &left, &right);
    if (!type || left != target || !glspv_are_types_identical(type, target->type)) {
        struct glspv_node *reference_result =
            glspv_build_reference_assignment(sema, loc_token, op, target, value);
        return reference_result
                   ? reference_result
                   : report_invalid_operands(sema, loc_token, target->type, value->type);
    }
    // glslc allows `|=`, `&=`, `^=` and `%=` on storage-only types.
    if (families[op] != INTEGER || !glspv_scalar_storage[target->type->scalar].name ||
        glspv_is_strict(sema))
        require_operator_support(sema, loc_token, op, target->type, value->type);
    struct glspv_node *node = glspv_build_store(sema, loc_token, target, right);
    node->op = op;
    if (families[op] == SHIFT)
        node->precision = target->precision;
    if (glspv_should_analyze_arithmetic(sema))
        glspv_analyze_arithmetic(sema->analysis, node, false);
    return node;
}

struct glspv_node *glspv_build_assignment(struct glspv_sema *sema,
                                          const struct glspv_token *loc_token, enum glspv_op op,
                                          struct glspv_node *target, struct glspv_node *value)
{
    if (glspv_is_error_node(value) || !glspv_check_writable(sema, loc_token, target))
        return glspv_build_error_node(sema);
    if (op)
        return build_compound_assignment(sema, loc_token, op, target, value);
    if (!check_whole_value_use(sema, loc_token, target->type, true))
        return glspv_build_error_node(sema);
    if (target->type->kind == GLSPV_TYPE_ARRAY &&
        glspv_get_type_contents(target->type) & GLSPV_HAS_SPECIALIZED_ARRAY)
        glspv_report_strict_error(
            sema, loc_token, "array '%s' has a specializable size and can't be assigned as a whole",
            glspv_format_diagnostic_type(sema, target->type));
    value = glspv_build_implicit_conversion(sema, loc_token, value, target->type);
    return glspv_is_error_node(value) ? value : glspv_build_store(sema, loc_token, target, value);
}

// `x++` is `x += 1` that evaluates to the old value.
struct glspv_node *glspv_build_increment(struct glspv_sema *sema,
                                         const struct glspv_token *loc_token,
                                         struct glspv_node *target, bool postfix)
{
    if (!glspv_check_writable(sema, loc_token, target) ||
        !glspv_check_readable(sema, loc_token, target))
        return glspv_build_error_node(sema);
    if (!accepts_operand(ARITHMETIC, target->type) || glspv_is_small_float(target->type->scalar))
        return glspv_report_error(sema, loc_token, "invalid operand to '%s' ('%s')",
                                  loc_token->identifier->text,
                                  glspv_format_diagnostic_type(sema, target->type));
    glspv_require_arithmetic_support(sema, loc_token, target->type);
    struct glspv_node *node =
        glspv_build_store(sema, loc_token, target,
                          glspv_build_integer_constant(sema, loc_token, target->type->scalar, 1));
    node->op =
        loc_token->identifier->kind == GLSPV_TOKEN_INCREMENT ? GLSPV_OP_ADD : GLSPV_OP_SUBTRACT;
    node->flags = postfix ? GLSPV_NODE_POSTFIX : 0;
    return node;
}

struct glspv_node *glspv_check_condition(struct glspv_sema *sema,
                                         const struct glspv_token *loc_token,
                                         struct glspv_node *node)
{
    if (!glspv_check_readable(sema, loc_token, node))
        return glspv_build_error_node(sema);
    if (node->type != glspv_get_scalar_type(GLSPV_BOOL))
        return glspv_report_error(sema, loc_token, "a condition must be a 'bool', not '%s'",
                                  glspv_format_diagnostic_type(sema, node->type));
    return node;
}

struct glspv_node *glspv_build_ternary(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                       struct glspv_node *condition, struct glspv_node *then_branch,
                                       struct glspv_node *else_branch)
{
    if (glspv_is_error_node(condition) || !glspv_check_readable(sema, loc_token, then_branch) ||
        !glspv_check_readable(sema, loc_token, else_branch))
        return glspv_build_error_node(sema);
    const struct glspv_type *a = then_branch->type, *b = else_branch->type;
    glspv_convert_to_common_type(sema, loc_token, &then_branch, &else_branch);
    if (!glspv_are_types_identical(then_branch->type, else_branch->type))
        return glspv_report_error(
            sema, loc_token, "the two sides of '?:' have different types ('%s' and '%s')",
            glspv_format_diagnostic_type(sema, a), glspv_format_diagnostic_type(sema, b));
    bool allowed = glspv_is_lenient(sema) && a->kind == GLSPV_TYPE_ARRAY && a->count &&
                   glspv_is_numeric(a->element);
    if (!allowed && !check_whole_value_use(sema, loc_token, a, true))
        return glspv_build_error_node(sema);
    if (glspv_is_webgl_source(sema))
        glspv_check_webgl_operand(sema, loc_token, a);
    if (a == glspv_get_void_type())
        return glspv_build_node(sema, loc_token, GLSPV_NODE_IF, a,
                                GLSPV_NODES(condition, then_branch, else_branch));
    return glspv_fold_node(sema, loc_token,
                           glspv_build_node(sema, loc_token, GLSPV_NODE_TERNARY, then_branch->type,
                                            GLSPV_NODES(condition, then_branch, else_branch)));
}

struct glspv_node *glspv_build_comma_expression(struct glspv_sema *sema,
                                                const struct glspv_token *loc_token,
                                                struct glspv_node *const *values, uint32_t count)
{
    struct glspv_node *last = values[count - 1];
    bool constant = glspv_has_feature(sema, GLSPV_CONSTANT_SEQUENCE);
    for (uint32_t i = 0; i < count; i++) {
        if (glspv_is_error_node(values[i]))
            return values[i];
        if (values[i]->kind == GLSPV_NODE_CONSTRUCT && values[i]->type->kind == GLSPV_TYPE_IMAGE)
            return glspv_report_error(sema, loc_token,
                                      "a sampler constructor can only be an argument of a built-in "
                                      "function, not an operand of ','");
        if (glspv_is_webgl_source(sema))
            glspv_check_webgl_operand(sema, loc_token, values[i]->type);
        constant &= values[i]->kind == GLSPV_NODE_CONSTANT;
    }
    if (constant)
        return last;
    if (!glspv_check_readable(sema, loc_token, last) ||
        (last->kind == GLSPV_NODE_STRING &&
         !check_whole_value_use(sema, loc_token, last->type, false)))
        return glspv_build_error_node(sema);
    struct glspv_node *node =
        glspv_build_node(sema, loc_token, GLSPV_NODE_COMMA, last->type, values, count);
    node->precision = last->precision;
    return node;
}
