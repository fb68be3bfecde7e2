// Statements. The builder manages the basic blocks; this file only opens and closes structured
// constructs.
#include "translator/code/code.h"
#include "translator/debug/debug.h"
#include "translator/instrumentation/hooks.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"

// Unroll and DontUnroll have the same bits as Flatten and DontFlatten.
static uint32_t get_control_mask(const struct glspv_node *node)
{
    return (node->flags & GLSPV_NODE_FLATTEN ? SpvSelectionControlFlattenMask : 0) |
           (node->flags & GLSPV_NODE_DONT_FLATTEN ? SpvSelectionControlDontFlattenMask : 0);
}

static void translate_block(struct glspv_translator *translator, const struct glspv_node *node)
{
    if (node->flags & GLSPV_NODE_SCOPE)
        glspv_emit_debug_scope(translator, node);
    for (uint32_t i = 0; i < node->child_count; i++)
        glspv_translate_statement(translator, node->children[i]);
}

static void translate_if(struct glspv_translator *translator, const struct glspv_node *node)
{
    assert(node->child_count == 3);
    glspv_id condition = glspv_translate_expression(translator, node->operands->condition);
    uint64_t constant_bits = 0;
    if (glspv_get_constant_bits(translator->builder, condition, &constant_bits)) {
        glspv_translate_statement(translator, constant_bits ? node->operands->then_branch
                                                            : node->operands->else_branch);
        return;
    }
    glspv_begin_if(translator->builder, condition, get_control_mask(node));
    glspv_translate_statement(translator, node->operands->then_branch);
    if (node->operands->else_branch) {
        glspv_begin_else(translator->builder);
        glspv_translate_statement(translator, node->operands->else_branch);
    }
    glspv_end_if(translator->builder);
}

// Attributes such as [[min_iterations(4)]] become loop controls. They are only hints, so those that
// the SPIR-V version or the device does not support are omitted.
static void begin_loop(struct glspv_translator *translator, const struct glspv_node *node)
{
    static const struct glspv_loop_hints none;
    const struct glspv_loop_hints *hints = node->hints ? node->hints : &none;
    const struct {
        uint32_t mask, value, minor;
    } counts[] = {
        {SpvLoopControlDependencyLengthMask,
         hints->dependency_length > 0 ? (uint32_t)hints->dependency_length : 0, 1},
        {SpvLoopControlMinIterationsMask, hints->min_iterations, 4},
        {SpvLoopControlMaxIterationsMask, hints->max_iterations, 4},
        {SpvLoopControlIterationMultipleMask, hints->iteration_multiple, 4},
        {SpvLoopControlPeelCountMask, hints->peel_count, 4},
        {SpvLoopControlPartialCountMask, hints->partial_count, 4},
    };
    struct glspv_operands control = GLSPV_OPS(GLSPV_LITERAL(get_control_mask(node)));
    if (hints->dependency_length < 0 && translator->builder->version >= GLSPV_SPIRV(1))
        control.items[0] |= SpvLoopControlDependencyInfiniteMask;
    for (size_t i = 0; i < GLSPV_COUNT(counts); i++) {
        if (counts[i].value && translator->builder->version >= GLSPV_SPIRV(counts[i].minor)) {
            control.items[0] |= counts[i].mask;
            glspv_push_operand(translator->builder, &control, GLSPV_LITERAL(counts[i].value));
        }
    }
    if (hints->wait_queues && glspv_device_has_feature(translator, "shaderMultipleWaitQueues")) {
        glspv_require_capability(translator->builder, SpvCapabilityMultipleWaitQueuesQCOM);
        control.items[0] |= SpvLoopControlMultipleWaitQueuesQCOMMask;
        glspv_push_operand(translator->builder, &control, GLSPV_LITERAL(hints->wait_queues - 1));
    }
    glspv_begin_loop(translator->builder, control);
}

static glspv_id translate_loop_condition(struct glspv_translator *translator,
                                         const struct glspv_node *node)
{
    return node->operands->condition && glspv_is_reachable(translator->builder)
               ? glspv_translate_expression(translator, node->operands->condition)
               : 0;
}

static void translate_loop(struct glspv_translator *translator, const struct glspv_node *node)
{
    assert(node->child_count == 3);

    bool test_last = node->flags & GLSPV_NODE_DO_WHILE;
    begin_loop(translator, node);
    glspv_begin_loop_body(translator->builder,
                          test_last ? 0 : translate_loop_condition(translator, node));
    if (translator->checks)
        glspv_instrument_iteration(translator, node);
    glspv_translate_statement(translator, node->operands->body);
    glspv_begin_continuing(translator->builder);
    translator->specialization->in_continue_construct = true;
    glspv_translate_statement(translator, node->operands->step);
    glspv_end_loop(translator->builder, test_last ? translate_loop_condition(translator, node) : 0);
    translator->specialization->in_continue_construct = false;
}

// Begins the case of the consecutive labels from the child `index` on. Returns the index after
// them.
static uint32_t begin_case(struct glspv_translator *translator, const struct glspv_node *node,
                           uint32_t index, glspv_id selector_type)
{
    struct glspv_operands labels = {};
    bool is_default = false;
    for (; index < node->child_count && node->children[index]->kind == GLSPV_NODE_CASE; index++) {
        const struct glspv_node *label = node->children[index];
        const struct glspv_node *value = label->child_count ? label->operands->label : nullptr;
        if (value && value->kind != GLSPV_NODE_CONSTANT)
            glspv_raise_error(translator->ctx, &label->loc,
                              "a case label cannot be a specialization constant");
        if (value)
            glspv_push_operand(
                translator->builder, &labels,
                glspv_intern_constant(translator->builder, selector_type, value->scalars[0]));
        is_default |= !value;
    }
    glspv_begin_case(translator->builder, is_default, labels);
    return index;
}

static void translate_switch(struct glspv_translator *translator, const struct glspv_node *node)
{
    glspv_id selector = glspv_translate_expression(translator, node->operands->selector);
    glspv_begin_switch(translator->builder, selector, get_control_mask(node));
    for (uint32_t i = 1; i < node->child_count;) {
        if (node->children[i]->kind == GLSPV_NODE_CASE)
            i = begin_case(translator, node, i, glspv_get_type_id(translator->builder, selector));
        else
            glspv_translate_statement(translator, node->children[i++]);
    }
    glspv_end_switch(translator->builder);
}

static void translate_jump(struct glspv_translator *translator, const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_BREAK)
        glspv_emit_break(translator->builder);
    else if (node->kind == GLSPV_NODE_CONTINUE)
        glspv_emit_continue(translator->builder);
    else if (node->kind == GLSPV_NODE_RETURN)
        glspv_translate_return(translator,
                               node->child_count && node->operands->result
                                   ? glspv_translate_expression(translator, node->operands->result)
                                   : 0);
    else if (node->kind == GLSPV_NODE_DISCARD)
        glspv_translate_discard(translator);
    else
        glspv_raise_error(translator->ctx, &node->loc,
                          "a case label must be directly in its switch statement");
}

// A variable's initializer applies once for each call, but a loop declares its locals again.
static void translate_declaration(struct glspv_translator *translator,
                                  const struct glspv_node *node)
{
    if (!translator->variable_infos[node->variable->index].is_used &&
        !(node->variable->qualifiers.usage_flags & GLSPV_USAGE_STATICALLY_USED))
        return;
    struct glspv_lvalue lvalue = glspv_get_variable_lvalue(translator, node->variable);
    if (translator->checks)
        glspv_instrument_declaration(translator, node->variable);
    if (glspv_is_in_loop(translator->builder))
        glspv_store_implicit_zero(translator, node->variable, &lvalue);
}

// `a.b[i++];` has the side effects of its indices and loads nothing, since it may refer to a whole
// buffer.
static void translate_for_effect(struct glspv_translator *translator, const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE || glspv_is_access_expression(node))
        glspv_translate_lvalue(translator, node);
    else
        glspv_translate_expression(translator, node);
}

typedef void statement_handler(struct glspv_translator *translator, const struct glspv_node *node);

static statement_handler *const handlers[GLSPV_NODE_KIND_COUNT] = {
    [GLSPV_NODE_BLOCK] = translate_block,   [GLSPV_NODE_IF] = translate_if,
    [GLSPV_NODE_LOOP] = translate_loop,     [GLSPV_NODE_SWITCH] = translate_switch,
    [GLSPV_NODE_CASE] = translate_jump,     [GLSPV_NODE_BREAK] = translate_jump,
    [GLSPV_NODE_CONTINUE] = translate_jump, [GLSPV_NODE_RETURN] = translate_jump,
    [GLSPV_NODE_DISCARD] = translate_jump,  [GLSPV_NODE_DECLARE] = translate_declaration,
};

void glspv_translate_statement(struct glspv_translator *translator, const struct glspv_node *node)
{
    if (!node || !glspv_is_reachable(translator->builder))
        return;
    struct glspv_emit_state outer = translator->builder->state;
    translator->builder->state = (struct glspv_emit_state){
        .loc = node->loc.file ? &node->loc : outer.loc, .scope = outer.scope};
    (handlers[node->kind] ? handlers[node->kind] : translate_for_effect)(translator, node);
    translator->builder->state = outer;
}
