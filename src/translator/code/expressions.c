// Expressions, evaluated from left to right.
#include "translator/code/code.h"
#include "translator/instrumentation/hooks.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

struct glspv_operands glspv_translate_operands(struct glspv_translator *translator,
                                               const struct glspv_node *node, uint32_t first)
{
    assert(first <= node->child_count);
    uint32_t count = node->child_count - first;
    struct glspv_operands values = {GLSPV_NEW(translator->ctx, glspv_operand, count), count, 0};
    for (uint32_t i = 0; i < count; i++)
        values.items[i] = glspv_translate_expression(translator, node->children[first + i]);
    return values;
}

static bool is_workgroup_size_swizzle(const struct glspv_node *node)
{
    return node->flags & GLSPV_NODE_SPECIALIZED && node->kind == GLSPV_NODE_SWIZZLE &&
           node->operands->base->kind == GLSPV_NODE_VARIABLE &&
           node->operands->base->variable->qualifiers.builtin == GLSPV_BUILTIN_WORKGROUP_SIZE;
}

// As in glslang's modules, an operator that isn't specialized extracts `gl_WorkGroupSize.x` in its
// function. SPIRV-Cross writes invalid ESSL for the OpSpecConstantOp.
glspv_id glspv_translate_operator_operand(struct glspv_translator *translator,
                                          const struct glspv_node *node)
{
    if (!is_workgroup_size_swizzle(node) || translator->builder->state.specializing)
        return glspv_translate_expression(translator, node);
    glspv_id size = glspv_translate_expression(translator, node->operands->base);
    return glspv_emit_shuffle(translator->builder, size, size, node->swizzle, node->type->count);
}

static glspv_id translate_string(struct glspv_translator *translator, const struct glspv_node *node)
{
    return glspv_intern_string(translator->builder, node->string, strlen(node->string));
}

static glspv_id translate_variable(struct glspv_translator *translator,
                                   const struct glspv_node *node)
{
    return glspv_load_lvalue(translator, glspv_find_variable_lvalue(translator, node->variable));
}

static glspv_id translate_load(struct glspv_translator *translator, const struct glspv_node *node)
{
    struct glspv_lvalue lvalue;
    glspv_build_lvalue(translator, &lvalue, node);
    return glspv_load_lvalue(translator, &lvalue);
}

static glspv_id translate_construct(struct glspv_translator *translator,
                                    const struct glspv_node *node)
{
    return glspv_construct_value(translator, node, glspv_translate_operands(translator, node, 0));
}

static glspv_id translate_operation(struct glspv_translator *translator,
                                    const struct glspv_node *node)
{
    return translator->checks ? glspv_instrument_operation(translator, node)
                              : glspv_translate_operation(translator, node);
}

// In `a[i] += f()` the l-value is evaluated first, then the call, and then the load.
static glspv_id translate_assignment(struct glspv_translator *translator,
                                     const struct glspv_node *node)
{
    assert(node->child_count == 2);
    struct glspv_lvalue target;
    glspv_build_lvalue(translator, &target, node->operands->target);
    glspv_id value = glspv_translate_operator_operand(translator, node->operands->value);
    glspv_id old = 0;
    if (node->op != GLSPV_OP_NONE) {
        old = glspv_load_lvalue(translator, &target);
        value = glspv_emit_calculation(translator, node, GLSPV_OPS(old, value));
    }
    glspv_store_lvalue(translator, &target, value);
    return node->flags & GLSPV_NODE_POSTFIX ? old : value;
}

// Reading it can't fail. A uniform block may be unbound, or bound with too short a range.
static bool is_trivial_leaf(const struct glspv_node *node)
{
    while (node->kind == GLSPV_NODE_SWIZZLE)
        node = node->operands->base;
    if (node->kind == GLSPV_NODE_CONSTANT || node->flags & GLSPV_NODE_SPECIALIZED)
        return true;
    if (node->kind != GLSPV_NODE_VARIABLE || !glspv_is_scalar_or_vector(node->type))
        return false;
    const struct glspv_qualifiers *qualifiers = &node->variable->qualifiers;
    return (glspv_is_private_storage(qualifiers->storage) ||
            qualifiers->storage == GLSPV_STORAGE_INPUT) &&
           !(qualifiers->flags & GLSPV_VOLATILE);
}

// As in glslang's modules: a constant, a variable, or a comparison or logical operator on those.
bool glspv_is_trivial_operand(const struct glspv_node *node)
{
    if (node->kind != GLSPV_NODE_OPERATION || node->flags & GLSPV_NODE_SPECIALIZED)
        return is_trivial_leaf(node);
    for (uint32_t i = 0; i < node->child_count; i++)
        if (!is_trivial_leaf(node->children[i]))
            return false;
    return node->type->scalar == GLSPV_BOOL &&
           glspv_get_opcode_info(node->op)->traits & GLSPV_OPCODE_OPERATOR;
}

// SPIRV-Cross writes invalid HLSL for a phi of an aggregate, so each branch stores to a variable.
static glspv_id choose_aggregate(struct glspv_translator *translator, const struct glspv_node *node,
                                 glspv_id condition)
{
    struct glspv_lvalue result = glspv_create_temporary_lvalue(translator, node->type);
    glspv_begin_if(translator->builder, condition, 0);
    glspv_store_lvalue(translator, &result,
                       glspv_translate_expression(translator, node->operands->then_branch));
    glspv_begin_else(translator->builder);
    glspv_store_lvalue(translator, &result,
                       glspv_translate_expression(translator, node->operands->else_branch));
    glspv_end_if(translator->builder);
    return glspv_load_lvalue(translator, &result);
}

static glspv_id translate_ternary(struct glspv_translator *translator,
                                  const struct glspv_node *node)
{
    assert(node->child_count == 3);
    struct glspv_builder *builder = translator->builder;
    if (glspv_type_contains_opaque(node->type))
        glspv_raise_error(translator->ctx, &node->loc,
                          "SPIR-V cannot select between opaque objects of type '%s' with '?:'",
                          glspv_get_type_name(translator->ctx, node->type));
    glspv_id condition = glspv_translate_expression(translator, node->operands->condition);
    uint64_t constant_bits = 0;
    if (glspv_get_constant_bits(builder, condition, &constant_bits))
        return glspv_translate_expression(translator, constant_bits ? node->operands->then_branch
                                                                    : node->operands->else_branch);
    if (glspv_is_aggregate(node->type))
        return choose_aggregate(translator, node, condition);
    bool selects = glspv_is_scalar_or_vector(node->type) &&
                   glspv_is_trivial_operand(node->operands->then_branch) &&
                   glspv_is_trivial_operand(node->operands->else_branch);
    if (!selects)
        glspv_begin_if(builder, condition, 0);
    glspv_id true_value = glspv_translate_expression(translator, node->operands->then_branch);
    if (!selects)
        glspv_begin_else(builder);
    glspv_id false_value = glspv_translate_expression(translator, node->operands->else_branch);
    false_value =
        glspv_emit_logical_copy(builder, false_value, glspv_get_type_id(builder, true_value));
    return selects ? glspv_emit_select(builder, condition, true_value, false_value)
                   : glspv_end_if_with_value(builder, true_value, false_value);
}

static glspv_id translate_comma(struct glspv_translator *translator, const struct glspv_node *node)
{
    for (uint32_t i = 0; i + 1 < node->child_count; i++)
        glspv_translate_statement(translator, node->children[i]);
    return glspv_translate_expression(translator, node->children[node->child_count - 1]);
}

// A void `?:` is represented as an `if`, which may appear in place of an expression.
static glspv_id translate_void(struct glspv_translator *translator, const struct glspv_node *node)
{
    glspv_translate_statement(translator, node);
    return 0;
}

static glspv_expression_handler *const handlers[GLSPV_NODE_KIND_COUNT] = {
    [GLSPV_NODE_CONSTANT] = glspv_translate_constant_node,
    [GLSPV_NODE_STRING] = translate_string,
    [GLSPV_NODE_VARIABLE] = translate_variable,
    [GLSPV_NODE_MEMBER] = translate_load,
    [GLSPV_NODE_INDEX] = translate_load,
    [GLSPV_NODE_SWIZZLE] = translate_load,
    [GLSPV_NODE_CONSTRUCT] = translate_construct,
    [GLSPV_NODE_OPERATION] = translate_operation,
    [GLSPV_NODE_ASSIGN] = translate_assignment,
    [GLSPV_NODE_CALL] = glspv_translate_call,
    [GLSPV_NODE_TERNARY] = translate_ternary,
    [GLSPV_NODE_COMMA] = translate_comma,
};

glspv_id glspv_translate_expression(struct glspv_translator *translator,
                                    const struct glspv_node *node)
{
    struct glspv_emit_state *state = &translator->builder->state;
    struct glspv_emit_state outer = *state;
    if (node->loc.file)
        state->loc = &node->loc;
    state->relaxed_precision = glspv_is_relaxed_precision(node->precision, node->type);
    state->specializing = node->flags & GLSPV_NODE_SPECIALIZED;
    glspv_id value = handlers[node->kind] ? handlers[node->kind](translator, node)
                                          : translate_void(translator, node);
    *state = outer;
    return value;
}
