// Counted loops whose counter indexes past an array: `for (int i = 0; i <= 4; i++) v[i + 1]`.
#include "analysis/passes.h"
#include "tree/evaluate.h"

struct counted_loop {
    const struct glspv_node *node;
    const struct glspv_variable *counter;
    int64_t first, last; // the counter's values in the first and the last iteration
};

static bool get_constant(const struct glspv_node *node, int64_t *value)
{
    if (node->kind != GLSPV_NODE_CONSTANT || node->type->kind != GLSPV_TYPE_SCALAR ||
        (node->type->scalar != GLSPV_INT && node->type->scalar != GLSPV_UINT))
        return false;
    *value = glspv_extend_integer_bits(node->type->scalar, *node->scalars);
    return true;
}

static bool is_counter(const struct counted_loop *loop, const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_VARIABLE && node->variable == loop->counter;
}

// Returns whether `node` may end the loop early or change its counter.
static bool alters_iteration(const struct counted_loop *loop, const struct glspv_node *node,
                             bool is_nested)
{
    if (node->kind == GLSPV_NODE_RETURN || node->kind == GLSPV_NODE_CONTINUE ||
        (node->kind == GLSPV_NODE_BREAK && !is_nested) || glspv_is_invocation_terminator(node))
        return true;
    is_nested |= node->kind == GLSPV_NODE_LOOP || node->kind == GLSPV_NODE_SWITCH;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_node *child = node->children[i];
        if (child && ((is_counter(loop, child) && glspv_writes_operand(node, i)) ||
                      alters_iteration(loop, child, is_nested)))
            return true;
    }
    return false;
}

static bool match_counted_loop(struct counted_loop *loop, const struct glspv_node *initializer)
{
    const struct glspv_node *condition = loop->node->operands->condition,
                            *step = loop->node->operands->step;
    int64_t bound, stride;
    if (!initializer || initializer->kind != GLSPV_NODE_ASSIGN || initializer->op ||
        initializer->operands->target->kind != GLSPV_NODE_VARIABLE ||
        !get_constant(initializer->operands->value, &loop->first) || !condition || !step)
        return false;
    loop->counter = initializer->operands->target->variable;
    if (!glspv_is_local_storage(loop->counter->qualifiers.storage) ||
        condition->op < GLSPV_OP_NOT_EQUAL || condition->op > GLSPV_OP_GREATER_EQUAL ||
        !is_counter(loop, condition->operands->left) ||
        !get_constant(condition->operands->right, &bound) || step->kind != GLSPV_NODE_ASSIGN ||
        (step->op != GLSPV_OP_ADD && step->op != GLSPV_OP_SUBTRACT) ||
        !is_counter(loop, step->operands->target) ||
        !get_constant(step->operands->value, &stride) || stride <= 0)
        return false;
    int64_t direction = step->op == GLSPV_OP_ADD ? 1 : -1;
    bool is_inclusive =
        condition->op == (direction > 0 ? GLSPV_OP_LESS_EQUAL : GLSPV_OP_GREATER_EQUAL);
    bool is_exclusive = condition->op == (direction > 0 ? GLSPV_OP_LESS : GLSPV_OP_GREATER) ||
                        condition->op == GLSPV_OP_NOT_EQUAL;
    int64_t distance = (bound - loop->first) * direction - is_exclusive;
    loop->last = loop->first + distance / stride * stride * direction;
    return (is_inclusive || is_exclusive) && distance >= 0;
}

// Evaluates an index that is linear in the counter, so that its extremes are at the loop's ends.
static bool evaluate_index(const struct counted_loop *loop, const struct glspv_node *node,
                           int64_t counter, int64_t *value)
{
    int64_t left, right;
    *value = counter;
    if (is_counter(loop, node) || get_constant(node, value))
        return true;
    if (node->kind != GLSPV_NODE_OPERATION || node->op < GLSPV_OP_ADD ||
        node->op > GLSPV_OP_MULTIPLY ||
        !evaluate_index(loop, node->operands->left, counter, &left) ||
        !evaluate_index(loop, node->operands->right, counter, &right) || left != (int32_t)left ||
        right != (int32_t)right)
        return false;
    *value = node->op == GLSPV_OP_ADD        ? left + right
             : node->op == GLSPV_OP_SUBTRACT ? left - right
                                             : left * right;
    return true;
}

static void check_subscript(struct glspv_analysis *analysis, const struct counted_loop *loop,
                            const struct glspv_node *node)
{
    const struct glspv_type *type = node->operands->base->type;
    const int64_t counters[] = {loop->first, loop->last};
    for (size_t i = 0; i < GLSPV_COUNT(counters) && type->count && !type->length; i++) {
        int64_t index;
        if (!evaluate_index(loop, node->operands->index, counters[i], &index) ||
            (index >= 0 && index < type->count))
            continue;
        glspv_add_finding_note(
            glspv_add_finding(analysis, GLSPV_WARNING_ARRAY_BOUNDS, &node->loc,
                              "index %lld is out of bounds for '%s' when '%s' is %lld",
                              (long long)index, glspv_get_type_name(analysis->ctx, type),
                              loop->counter->name, (long long)counters[i]),
            &loop->node->operands->condition->loc, "the loop's condition is here");
        return;
    }
}

// Returns whether `node` may depend on the counter, directly or through another variable.
static bool may_depend_on_counter(const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE)
        return glspv_is_private_storage(node->variable->qualifiers.storage);
    for (uint32_t i = 0; i < node->child_count; i++)
        if (may_depend_on_counter(node->children[i]))
            return true;
    return false;
}

static bool match_loop_in_block(struct counted_loop *loop, const struct glspv_node *block,
                                uint32_t index)
{
    loop->node = block->children[index];
    return block->kind == GLSPV_NODE_BLOCK && index && loop->node->kind == GLSPV_NODE_LOOP &&
           match_counted_loop(loop, block->children[index - 1]);
}

// Skips the code that a condition may restrict to some of the iterations.
static void check_subscripts(struct glspv_analysis *analysis, const struct counted_loop *loop,
                             const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_INDEX)
        check_subscript(analysis, loop, node);
    bool is_conditional = node->kind == GLSPV_NODE_IF || node->kind == GLSPV_NODE_TERNARY ||
                          node->kind == GLSPV_NODE_SWITCH || node->kind == GLSPV_NODE_LOOP ||
                          node->op == GLSPV_OP_LOGICAL_AND || node->op == GLSPV_OP_LOGICAL_OR;
    const struct glspv_node *guard = is_conditional ? node->operands->condition : nullptr;
    bool is_guarded = guard && (guard->kind == GLSPV_NODE_CONSTANT || may_depend_on_counter(guard));
    for (uint32_t i = 0; i < (is_guarded ? 1 : node->child_count); i++) {
        struct counted_loop inner = {};
        const struct glspv_node *child = node->children[i];
        if (child && match_loop_in_block(&inner, node, i))
            child = child->operands->body;
        if (child)
            check_subscripts(analysis, loop, child);
    }
}

void glspv_analyze_loop_bounds(struct glspv_analysis *analysis, const struct glspv_node *node)
{
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct counted_loop loop = {};
        const struct glspv_node *child = node->children[i];
        if (!child || !glspv_is_statement(child) ||
            (node->kind == GLSPV_NODE_IF &&
             glspv_is_constant_condition(node->operands->condition, i != 1)))
            continue;
        if (match_loop_in_block(&loop, node, i) && child->operands->body &&
            !alters_iteration(&loop, child->operands->body, false))
            check_subscripts(analysis, &loop, child->operands->body);
        glspv_analyze_loop_bounds(analysis, child);
    }
}
