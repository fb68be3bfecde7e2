// Statements that cannot execute, and statements without an effect.
#include "analysis/passes.h"

struct statement_checker {
    struct glspv_analysis *analysis;
    const struct glspv_call_order *order;
    bool *is_pure;  // by function: it only computes its result
    bool has_break; // of the innermost loop or switch
};

static bool is_pure_function(const struct statement_checker *checker,
                             const struct glspv_function *function)
{
    uint32_t index = glspv_get_call_order_index(checker->order, function);
    return index != UINT32_MAX && checker->is_pure[index];
}

static bool is_function_local(const struct glspv_node *target)
{
    while (glspv_is_direct_access(target))
        target = target->operands->base;
    if (target->kind != GLSPV_NODE_VARIABLE)
        return false;
    const struct glspv_qualifiers *qualifiers = &target->variable->qualifiers;
    return glspv_is_local_storage(qualifiers->storage) && !(qualifiers->flags & GLSPV_OUT);
}

// With `ignores_locals`, returns whether the effect is visible to the function's caller.
static bool has_effect(const struct statement_checker *checker, const struct glspv_node *node,
                       bool ignores_locals)
{
    if (node->kind == GLSPV_NODE_DISCARD ||
        (node->kind == GLSPV_NODE_CALL && !is_pure_function(checker, node->function)) ||
        (node->kind == GLSPV_NODE_OPERATION &&
         glspv_has_side_effects(&(struct glspv_node){node->kind, .op = node->op})))
        return true;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_node *child = node->children[i];
        if (child &&
            ((glspv_writes_operand(node, i) && !(ignores_locals && is_function_local(child))) ||
             has_effect(checker, child, ignores_locals)))
            return true;
    }
    return false;
}

// A statement that only names a variable is the idiom for marking it as used.
static void check_discarded_value(struct statement_checker *checker, const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_COMMA) {
        for (uint32_t i = 0; i < node->child_count; i++)
            check_discarded_value(checker, node->children[i]);
        return;
    }
    if (node->type->kind == GLSPV_TYPE_VOID || node->kind == GLSPV_NODE_VARIABLE ||
        has_effect(checker, node, false))
        return;
    if (node->kind == GLSPV_NODE_CALL)
        glspv_add_finding(checker->analysis, GLSPV_WARNING_UNUSED_RESULT, &node->loc,
                          "the result of '%s' is unused, and the function has no side effects",
                          node->function->name);
    else
        glspv_add_finding(checker->analysis, GLSPV_WARNING_UNUSED_RESULT, &node->loc,
                          "the result of this expression is unused");
}

static const struct glspv_node *check_statement(struct statement_checker *checker,
                                                const struct glspv_node *node);

// Other compilers require a jump or a declaration in some unreachable positions.
static bool is_defensive_statement(const struct glspv_node *node, const struct glspv_node *jump)
{
    if (node->kind == GLSPV_NODE_RETURN)
        return jump->kind != GLSPV_NODE_RETURN;
    return node->kind == GLSPV_NODE_BREAK || node->kind == GLSPV_NODE_DECLARE ||
           (node->kind == GLSPV_NODE_BLOCK && !node->child_count);
}

static const struct glspv_node *check_sequence(struct statement_checker *checker,
                                               const struct glspv_node *node, uint32_t first)
{
    const struct glspv_node *jump = nullptr;
    bool is_reported = false;
    for (uint32_t i = first; i < node->child_count; i++) {
        const struct glspv_node *child = node->children[i];
        if (child && child->kind == GLSPV_NODE_CASE) {
            jump = nullptr;
            is_reported = false;
        } else if (!jump) {
            jump = check_statement(checker, child);
        } else if (child && !is_reported && !is_defensive_statement(child, jump)) {
            glspv_add_finding_note(glspv_add_finding(checker->analysis,
                                                     GLSPV_WARNING_UNREACHABLE_CODE, &child->loc,
                                                     "this statement is unreachable"),
                                   &jump->loc, "control does not continue after this statement");
            is_reported = true;
        }
    }
    return jump;
}

static bool has_default_label(const struct glspv_node *node)
{
    for (uint32_t i = 1; i < node->child_count; i++)
        if (node->children[i] && node->children[i]->kind == GLSPV_NODE_CASE &&
            !node->children[i]->operands->label)
            return true;
    return false;
}

static bool can_exit_construct(struct statement_checker *checker, const struct glspv_node *node)
{
    bool outer_has_break = checker->has_break, can_exit;
    checker->has_break = false;
    if (node->kind == GLSPV_NODE_SWITCH) {
        can_exit = !check_sequence(checker, node, 1) || !has_default_label(node);
    } else {
        check_statement(checker, node->operands->body);
        check_statement(checker, node->operands->step);
        can_exit = node->operands->condition &&
                   !glspv_is_constant_condition(node->operands->condition, true);
    }
    can_exit |= checker->has_break;
    checker->has_break = outer_has_break;
    return can_exit;
}

// Returns the statement that prevents control from continuing after `node`, or NULL. A constant
// condition of an `if` is usually a configuration, so both of its branches count as reachable.
static const struct glspv_node *check_statement(struct statement_checker *checker,
                                                const struct glspv_node *node)
{
    if (!node)
        return nullptr;
    switch (node->kind) {
    case GLSPV_NODE_BLOCK:
        return check_sequence(checker, node, 0);
    case GLSPV_NODE_IF: {
        bool then_jumps = check_statement(checker, node->operands->then_branch);
        return check_statement(checker, node->operands->else_branch) && then_jumps ? node : nullptr;
    }
    case GLSPV_NODE_LOOP:
    case GLSPV_NODE_SWITCH:
        return can_exit_construct(checker, node) ? nullptr : node;
    case GLSPV_NODE_BREAK:
        checker->has_break = true;
        return node;
    case GLSPV_NODE_CONTINUE:
    case GLSPV_NODE_RETURN:
        return node;
    default:
        check_discarded_value(checker, node);
        return glspv_is_invocation_terminator(node) ? node : nullptr;
    }
}

void glspv_analyze_statements(struct glspv_analysis *analysis, const struct glspv_call_order *order)
{
    struct statement_checker checker = {
        analysis, order, .is_pure = GLSPV_NEW(analysis->ctx, bool, order->functions.count)};
    for (uint32_t i = 0; i < order->functions.count; i++) {
        const struct glspv_node *body = order->functions.items[i]->body;
        checker.is_pure[i] = !has_effect(&checker, body, true);
        check_statement(&checker, body);
    }
}
