// Builds nodes, and folds those whose children are constant.
#include "frontend/sema/expressions/expressions.h"
#include "tree/evaluate.h"

// Later passes recurse to the depth of the tree. `node` is deeper than the limit for an expression.
[[gnu::cold]] static struct glspv_node *
check_depth(struct glspv_sema *sema, const struct glspv_token *loc_token, struct glspv_node *node)
{
    const struct glspv_limits *limits = &sema->ctx->limits;
    if (!glspv_is_statement(node))
        glspv_fail_at(sema->source.tokens, loc_token,
                      "expression is deeper than the limit of %u operators",
                      limits->expression_depth);
    if (node->depth - limits->expression_depth > limits->nesting_depth)
        glspv_fail_at(sema->source.tokens, loc_token,
                      "nesting depth exceeds the combined limit of %u statements and %u operators",
                      limits->nesting_depth, limits->expression_depth);
    return node;
}

struct glspv_node *glspv_build_node(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                    enum glspv_node_kind kind, const struct glspv_type *type,
                                    struct glspv_node *const *children, uint32_t count)
{
    struct glspv_node *node = glspv_create_node(sema->ctx, kind, type, count);
    struct glspv_node **copies = node->children;
    uint32_t depth = 0;
    enum glspv_precision precision = GLSPV_PRECISION_NONE;
    node->loc = glspv_get_source_location(sema, loc_token);
    for (uint32_t i = 0; i < count; i++) {
        struct glspv_node *child = copies[i] = children[i];
        if (!child)
            continue;
        if (child->depth >= depth)
            depth = child->depth + 1;
        // ESSL 3.20, 4.7.3. A comparison has its operands' precision, but doesn't propagate it.
        if (child->precision > precision && child->type->scalar != GLSPV_BOOL)
            precision = child->precision;
    }
    node->depth = depth;
    node->precision = precision;
    return depth <= sema->ctx->limits.expression_depth ? node : check_depth(sema, loc_token, node);
}

struct glspv_node *glspv_build_constant(struct glspv_sema *sema,
                                        const struct glspv_token *loc_token,
                                        const struct glspv_type *type, const uint64_t *scalars)
{
    struct glspv_node *node = glspv_create_node(sema->ctx, GLSPV_NODE_CONSTANT, type, 0);
    node->loc = glspv_get_source_location(sema, loc_token);
    node->scalars = scalars;
    return node;
}

struct glspv_node *glspv_build_integer_constant(struct glspv_sema *sema,
                                                const struct glspv_token *loc_token,
                                                enum glspv_scalar scalar, int64_t value)
{
    uint64_t *bits = GLSPV_NEW(sema->ctx, uint64_t, 1);
    *bits = glspv_convert_bits((uint64_t)value, GLSPV_INT64, scalar);
    return glspv_build_constant(sema, loc_token, glspv_get_scalar_type(scalar), bits);
}

struct glspv_node *glspv_build_variable_reference(struct glspv_sema *sema,
                                                  const struct glspv_token *loc_token,
                                                  struct glspv_variable_decl *object)
{
    struct glspv_variable *variable = &object->variable;
    struct glspv_node *node = glspv_create_node(sema->ctx, GLSPV_NODE_VARIABLE, variable->type, 0);
    node->loc = glspv_get_source_location(sema, loc_token);
    node->variable = variable;
    node->precision = variable->qualifiers.precision;
    node->flags =
        variable->qualifiers.storage == GLSPV_STORAGE_CONSTANT ? GLSPV_NODE_SPECIALIZED : 0;
    object->used = true;
    if (variable->qualifiers.builtin || variable->qualifiers.storage == GLSPV_STORAGE_INPUT ||
        variable->qualifiers.storage == GLSPV_STORAGE_OUTPUT)
        sema->function.is_plain = false;
    variable->qualifiers.usage_flags |= GLSPV_USAGE_STATICALLY_USED;
    return node;
}

struct glspv_node *glspv_build_operation(struct glspv_sema *sema,
                                         const struct glspv_token *loc_token, enum glspv_op op,
                                         const struct glspv_type *type,
                                         struct glspv_node *const *operands, uint32_t count)
{
    struct glspv_node *node =
        glspv_build_node(sema, loc_token, GLSPV_NODE_OPERATION, type, operands, count);
    node->op = op;
    sema->function.is_plain &= glspv_is_pure_operation(op);
    return node;
}

struct glspv_node *glspv_build_cast(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                    const struct glspv_type *type, struct glspv_node *value)
{
    if (value->type == type)
        return value;
    return glspv_fold_node(
        sema, loc_token, glspv_build_node(sema, loc_token, GLSPV_NODE_CONSTRUCT, type, &value, 1));
}

struct glspv_node *glspv_build_store(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     struct glspv_node *target, struct glspv_node *value)
{
    return glspv_build_node(sema, loc_token, GLSPV_NODE_ASSIGN, target->type,
                            GLSPV_NODES(target, value));
}

struct glspv_variable_decl *glspv_create_temporary_decl(struct glspv_sema *sema,
                                                        const struct glspv_type *type)
{
    struct glspv_qualifiers qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL);
    return glspv_create_variable_decl(sema, "", type, &qualifiers);
}

static struct glspv_node *hoist_to_temporary(struct glspv_sema *sema,
                                             const struct glspv_token *loc_token,
                                             struct glspv_node *value, glspv_node_list *steps)
{
    if (value->kind == GLSPV_NODE_CONSTANT)
        return value;
    struct glspv_variable_decl *temporary = glspv_create_temporary_decl(sema, value->type);
    struct glspv_node *step = glspv_build_store(
        sema, loc_token, glspv_build_variable_reference(sema, loc_token, temporary), value);
    GLSPV_PUSH(sema->ctx, *steps, step);
    return glspv_build_variable_reference(sema, loc_token, temporary);
}

void glspv_hoist_lvalue_operands(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 struct glspv_node *target, glspv_node_list *steps)
{
    if (!glspv_is_access_expression(target))
        return;
    struct glspv_named_operands *operands = target->operands;
    if (operands->base->type->kind == GLSPV_TYPE_REFERENCE)
        operands->base = hoist_to_temporary(sema, loc_token, operands->base, steps);
    else
        glspv_hoist_lvalue_operands(sema, loc_token, operands->base, steps);
    if (target->kind != GLSPV_NODE_INDEX)
        return;
    struct glspv_node **index = operands->index->op == GLSPV_OP_NONUNIFORM
                                    ? &operands->index->operands->operand
                                    : &operands->index;
    *index = hoist_to_temporary(sema, loc_token, *index, steps);
}

struct glspv_node *glspv_clone_expression(struct glspv_sema *sema, const struct glspv_node *node)
{
    struct glspv_node *copy =
        glspv_create_node(sema->ctx, node->kind, node->type, node->child_count);
    struct glspv_node **children = copy->children;
    *copy = *node;
    copy->children = children;
    for (uint32_t i = 0; i < node->child_count; i++)
        children[i] = glspv_clone_expression(sema, node->children[i]);
    return copy;
}

// The operators that SPIR-V can apply to specialization constants, if those aren't floats
// (GLSL 4.60, 4.11).
static const bool specializable[GLSPV_OP_COUNT] = {
    [GLSPV_OP_NEGATE] = true,        [GLSPV_OP_LOGICAL_NOT] = true, [GLSPV_OP_BITWISE_NOT] = true,
    [GLSPV_OP_ADD] = true,           [GLSPV_OP_SUBTRACT] = true,    [GLSPV_OP_MULTIPLY] = true,
    [GLSPV_OP_DIVIDE] = true,        [GLSPV_OP_MODULO] = true,      [GLSPV_OP_SHIFT_LEFT] = true,
    [GLSPV_OP_SHIFT_RIGHT] = true,   [GLSPV_OP_BITWISE_AND] = true, [GLSPV_OP_BITWISE_OR] = true,
    [GLSPV_OP_BITWISE_XOR] = true,   [GLSPV_OP_LOGICAL_AND] = true, [GLSPV_OP_LOGICAL_OR] = true,
    [GLSPV_OP_LOGICAL_XOR] = true,   [GLSPV_OP_EQUAL] = true,       [GLSPV_OP_NOT_EQUAL] = true,
    [GLSPV_OP_LESS] = true,          [GLSPV_OP_GREATER] = true,     [GLSPV_OP_LESS_EQUAL] = true,
    [GLSPV_OP_GREATER_EQUAL] = true,
};

// SPIR-V can't specialize a conversion between floats and integers.
static bool is_specializable_constructor(const struct glspv_node *node)
{
    const struct glspv_type *type = node->type;
    if (glspv_is_aggregate(type))
        return true;
    // GL_EXT_spec_constant_composites; as in glslc, the extension needn't be enabled.
    bool fills_matrix = type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX &&
                        node->children[0]->type->kind == GLSPV_TYPE_SCALAR;
    if (!glspv_is_numeric(type) && type->kind != GLSPV_TYPE_LONG_VECTOR && !fills_matrix)
        return false;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_type *from = node->children[i]->type;
        if (node->children[i]->kind != GLSPV_NODE_CONSTANT && from->scalar != GLSPV_BOOL &&
            glspv_is_float(from->scalar) != glspv_is_float(type->scalar))
            return false;
    }
    return true;
}

static bool is_specializable(const struct glspv_node *node)
{
    if ((glspv_get_type_contents(node->type) | glspv_get_type_contents(node->children[0]->type)) &
        GLSPV_HAS_REFERENCE)
        return false;
    if (node->kind == GLSPV_NODE_CONSTRUCT)
        return is_specializable_constructor(node);
    if (node->kind == GLSPV_NODE_OPERATION)
        return specializable[node->op] && glspv_is_scalar_or_vector(node->children[0]->type) &&
               !glspv_is_float(node->children[0]->type->scalar);
    if (node->kind == GLSPV_NODE_INDEX)
        return node->operands->index->kind == GLSPV_NODE_CONSTANT;
    return true;
}

// A literal without `lf` is a float (GLSL 4.60, 4.1.4), but glslc keeps its digits when it converts
// one to a double. Warns if `node` is such a conversion, and returns the flag that it inherits.
[[gnu::noinline]] static uint32_t track_rounded_literals(struct glspv_sema *sema,
                                                         const struct glspv_node *node)
{
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_node *operand = node->children[i];
        if (operand->kind != GLSPV_NODE_CONSTANT || !(operand->flags & GLSPV_NODE_ROUNDED))
            continue;
        if (!glspv_is_numeric(node->type))
            break;
        if (node->type->scalar == GLSPV_FLOAT)
            return GLSPV_NODE_ROUNDED;
        if (node->type->scalar == GLSPV_DOUBLE)
            glspv_report_diagnostic(
                sema->ctx, GLSPV_SEVERITY_WARNING, &operand->loc,
                "a literal is rounded to 'float' before its conversion to '%s'; add the "
                "suffix 'lf' to keep its digits",
                glspv_format_diagnostic_type(sema, node->type));
    }
    return 0;
}

// All children of `node` are constant expressions.
[[gnu::noinline]] static struct glspv_node *
fold_constant_expression(struct glspv_sema *sema, const struct glspv_token *loc_token,
                         struct glspv_node *node)
{
    uint32_t rounded = track_rounded_literals(sema, node);
    bool specialized = false;
    for (uint32_t i = 0; i < node->child_count; i++)
        specialized |= node->children[i]->kind != GLSPV_NODE_CONSTANT;
    if (specialized || node->type->length) {
        node->flags |= is_specializable(node) ? GLSPV_NODE_SPECIALIZED : 0;
        return node;
    }
    struct glspv_loc loc = glspv_get_source_location(sema, loc_token);
    glspv_count_folded_scalars(sema->ctx, &sema->folded_scalars, &loc, node);
    const uint64_t *scalars = glspv_evaluate_constant(sema->ctx, node);
    if (scalars)
        *node = (struct glspv_node){GLSPV_NODE_CONSTANT, .precision = node->precision,
                                    .flags = rounded,    .type = node->type,
                                    .loc = node->loc,    .scalars = scalars};
    return node;
}

// An explicit conversion is located at the name of its type.
static bool is_type_keyword(const struct glspv_token *token)
{
    const struct glspv_keyword *keyword = token->identifier ? token->identifier->keyword : nullptr;
    return keyword && keyword->kind != GLSPV_KEYWORD_RETURN;
}

struct glspv_node *glspv_fold_node(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                   struct glspv_node *node)
{
    if (glspv_should_analyze_arithmetic(sema))
        glspv_analyze_arithmetic(sema->analysis, node, is_type_keyword(loc_token));
    uint32_t constant_count = 0;
    while (constant_count < node->child_count &&
           glspv_is_constant_expression(node->children[constant_count]))
        constant_count++;
    if (constant_count == node->child_count)
        return fold_constant_expression(sema, loc_token, node);
    if (node->type->scalar == GLSPV_DOUBLE)
        track_rounded_literals(sema, node);
    return node;
}

static const struct glspv_node *
get_variable_default([[maybe_unused]] const struct glspv_default_evaluator *evaluator,
                     const struct glspv_variable *variable)
{
    return glspv_get_variable_decl(variable)->value;
}

const struct glspv_node *glspv_evaluate_default_value(struct glspv_sema *sema,
                                                      const struct glspv_node *node)
{
    struct glspv_default_evaluator evaluator = {sema->ctx, &sema->folded_scalars,
                                                get_variable_default};
    return glspv_evaluate_with_defaults(&evaluator, node);
}

bool glspv_evaluate_integer_constant(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     const struct glspv_node *node, const char *subject,
                                     int64_t *value)
{
    if (node->kind != GLSPV_NODE_CONSTANT || !glspv_is_integer_scalar_type(node->type)) {
        glspv_report_error(sema, loc_token, "%s must be a constant integer expression%s", subject,
                           node->flags & GLSPV_NODE_SPECIALIZED ? " that can't be specialized"
                                                                : "");
        return false;
    }
    *value = glspv_extend_integer_bits(node->type->scalar, *node->scalars);
    return true;
}
