// The uniformity analysis, which runs once for each scope.
//
// Callees first, each function is summarized: its results, and the operations that need uniformity,
// each with the parameters on which it depends. Then, callers first, the non-uniform arguments and
// control flow of all calls are propagated to those operations.
//
// A value that is assigned under a non-uniform condition is uniform among the invocations that
// execute the branch, and becomes non-uniform where they reconverge with the others.
#include "analysis/uniformity.h"

// The bits of a dependency.
static constexpr uint64_t VARYING = 1;       // non-uniform whatever the caller does
static constexpr uint64_t ENTRY_CONTROL = 2; // the control flow at the call
static constexpr uint64_t JUMP_PRESENT = 4;  // distinguishes a uniform jump from none
enum { FIRST_PARAMETER_BIT = 3, MAX_PARAMETER_COUNT = 64 - FIRST_PARAMETER_BIT };

// Fixed points are approximated from below, which bounds the time and can only lose findings.
enum { MAX_PASS_COUNT = 6, MAX_FIELD_COUNT = 64 };

// Why a value, or control flow, may be non-uniform.
struct dependency {
    uint64_t mask;
    const struct glspv_node *cause; // a condition or a discard, for a note; may be NULL
};

// The conditions of the jumps that leave a statement.
struct exits {
    struct dependency breaks, continues, returns;
};

// A use of a dependency whose outcome depends on the callers: an operation that needs uniformity, a
// call, or a write to a private global.
struct use {
    const struct glspv_node *node;
    struct dependency dependency; // of an index, of a stored value, or else of control flow
    uint64_t *arguments;          // of a call
};

struct function_summary {
    uint64_t result;
    uint64_t *outputs; // by parameter
    struct dependency discards;
    GLSPV_LIST(struct use) uses;
    uint64_t varying_mask; // the dependency bits that some call makes non-uniform
    const struct glspv_node *call, *call_cause; // the first call in non-uniform control flow
};

struct variable_state {
    uint64_t *fields; // for each member of a struct or component of a vector; else one
    uint32_t field_count;
    uint32_t depth; // of the region that declares it
    bool is_declared_in_loop;
    uint64_t loop_exit_mask; // of the loops that assigned it; it doesn't apply inside them
    bool is_varying_global;
};

struct field_write {
    struct variable_state *variable;
    uint32_t field;
};

struct uniformity_checker {
    struct glspv_analysis *analysis;
    const struct glspv_unit *unit;
    const struct glspv_call_order *order;
    enum glspv_uniformity_scope scope;
    struct function_summary *summaries, *summary;
    struct variable_state *variables;
    GLSPV_LIST(struct field_write) writes;
    struct glspv_map loop_exits; // by loop: its dependency from earlier passes
    struct dependency control;
    uint32_t depth, loop_depth;
    bool has_changed, is_index_qualified;
};

static constexpr uint32_t ALL_FIELDS = UINT32_MAX;

static void join_dependency(struct dependency *target, struct dependency source)
{
    if (source.cause && (!target->cause || source.mask & ~target->mask & VARYING))
        target->cause = source.cause;
    target->mask |= source.mask;
}

static void add_control(struct uniformity_checker *checker, struct dependency dependency)
{
    dependency.mask &= ~JUMP_PRESENT;
    join_dependency(&checker->control, dependency);
}

static struct dependency make_condition(uint64_t mask, const struct glspv_node *node)
{
    return (struct dependency){mask, mask ? node : nullptr};
}

static uint64_t get_parameter_bit(uint32_t index)
{
    return index < MAX_PARAMETER_COUNT ? UINT64_C(1) << (FIRST_PARAMETER_BIT + index) : 0;
}

static void add_use(struct uniformity_checker *checker, struct use use)
{
    GLSPV_PUSH(checker->analysis->ctx, checker->summary->uses, use);
}

// A local first occurs in its declaration or initialization.
static struct variable_state *get_local_state(struct uniformity_checker *checker,
                                              const struct glspv_variable *variable)
{
    struct variable_state *state = &checker->variables[variable->index];
    const struct glspv_type *type = variable->type;
    if (state->fields)
        return state;
    bool has_fields = (type->kind == GLSPV_TYPE_STRUCT || type->kind == GLSPV_TYPE_VECTOR) &&
                      type->count && type->count <= MAX_FIELD_COUNT;
    state->field_count = has_fields ? type->count : 1;
    state->fields = GLSPV_NEW(checker->analysis->ctx, uint64_t, state->field_count);
    state->depth = checker->depth;
    state->is_declared_in_loop = checker->loop_depth;
    state->loop_exit_mask = 0;
    return state;
}

static void add_to_fields(struct uniformity_checker *checker, struct field_write write,
                          uint64_t mask)
{
    for (uint32_t i = 0; i < write.variable->field_count; i++) {
        if (write.field != ALL_FIELDS && write.field != i && write.variable->field_count > 1)
            continue;
        checker->has_changed |= (mask & ~write.variable->fields[i]) != 0;
        write.variable->fields[i] |= mask;
    }
}

// Makes the writes from index `first` on depend on `mask`, and forgets those to the region's
// locals.
static void leave_region(struct uniformity_checker *checker, uint32_t first, uint64_t mask)
{
    uint32_t count = first;
    checker->depth--;
    for (uint32_t i = first; i < checker->writes.count; i++) {
        struct field_write write = checker->writes.items[i];
        if (write.variable->depth > checker->depth)
            continue;
        add_to_fields(checker, write, mask & ~JUMP_PRESENT);
        checker->writes.items[count++] = write;
    }
    checker->writes.count = count;
}

// Makes the writes from index `first` on depend on the number of iterations, which `mask` decides.
static void apply_loop_exit(struct uniformity_checker *checker, uint32_t first, uint64_t mask)
{
    mask &= ~JUMP_PRESENT;
    for (uint32_t i = first; i < checker->writes.count; i++) {
        struct variable_state *variable = checker->writes.items[i].variable;
        checker->has_changed |= !variable->is_declared_in_loop && mask & ~variable->loop_exit_mask;
        variable->loop_exit_mask |= mask;
    }
}

static uint32_t enter_region(struct uniformity_checker *checker)
{
    checker->depth++;
    return checker->writes.count;
}

// Returns the member or the single component that the access `node` selects from its base.
static uint32_t get_field_index(const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_MEMBER)
        return node->member;
    return node->kind == GLSPV_NODE_SWIZZLE && node->type->kind == GLSPV_TYPE_SCALAR
               ? node->swizzle[0]
               : ALL_FIELDS;
}

static bool is_private_global(const struct glspv_variable *variable)
{
    return variable->qualifiers.storage == GLSPV_STORAGE_GLOBAL ||
           variable->qualifiers.storage == GLSPV_STORAGE_OUTPUT;
}

static uint64_t read_variable(struct uniformity_checker *checker,
                              const struct glspv_variable *variable, uint32_t field)
{
    if (is_private_global(variable))
        return checker->variables[variable->index].is_varying_global ? VARYING : 0;
    if (!glspv_is_local_storage(variable->qualifiers.storage))
        return glspv_is_varying_global(checker->unit, checker->scope, variable, field) ? VARYING
                                                                                       : 0;
    const struct variable_state *state = get_local_state(checker, variable);
    uint64_t mask = state->loop_exit_mask;
    for (uint32_t i = 0; i < state->field_count; i++)
        mask |= field == ALL_FIELDS || field == i || state->field_count == 1 ? state->fields[i] : 0;
    return mask;
}

static uint64_t evaluate_node(struct uniformity_checker *checker, const struct glspv_node *node);

static uint64_t evaluate_index(struct uniformity_checker *checker, const struct glspv_node *node)
{
    if (node->kind != GLSPV_NODE_INDEX)
        return 0;
    uint64_t mask = evaluate_node(checker, node->operands->index);
    if (mask && checker->scope == GLSPV_UNIFORMITY_SUBGROUP && !checker->is_index_qualified &&
        glspv_requires_uniform_index(node))
        add_use(checker, (struct use){node, .dependency = {.mask = mask}});
    return mask;
}

static void write_target(struct uniformity_checker *checker, const struct glspv_node *target,
                         uint64_t mask)
{
    bool is_whole = target->kind == GLSPV_NODE_VARIABLE;
    uint32_t field = ALL_FIELDS;
    for (; glspv_is_direct_access(target); target = target->operands->base) {
        mask |= evaluate_index(checker, target);
        field = get_field_index(target);
    }
    if (target->kind != GLSPV_NODE_VARIABLE) {
        evaluate_node(checker, target);
    } else if (is_private_global(target->variable)) {
        add_use(checker,
                (struct use){target, .dependency = {.mask = mask | checker->control.mask}});
    } else if (glspv_is_local_storage(target->variable->qualifiers.storage)) {
        struct field_write write = {get_local_state(checker, target->variable), field};
        // An early return may already have passed on an output parameter's old value.
        bool is_overwritten = is_whole && write.variable->depth == checker->depth &&
                              !(target->variable->qualifiers.flags & GLSPV_OUT);
        if (is_overwritten)
            write.variable->loop_exit_mask = 0;
        if (is_overwritten && !checker->loop_depth)
            memset(write.variable->fields, 0, write.variable->field_count * sizeof(uint64_t));
        add_to_fields(checker, write, mask);
        GLSPV_PUSH(checker->analysis->ctx, checker->writes, write);
    }
}

// Returns the control flow for an operation or a call. A discard ends the derivatives of its quad.
static struct dependency get_operation_control(const struct uniformity_checker *checker)
{
    struct dependency control = checker->control;
    join_dependency(&control, checker->summary->discards);
    return control;
}

// Translates `mask` from a callee's parameters to the caller's.
static uint64_t substitute_arguments(const struct use *call, uint64_t mask)
{
    uint64_t result = (mask & VARYING) | (mask & ENTRY_CONTROL ? call->dependency.mask : 0);
    for (uint32_t i = 0; i < call->node->child_count; i++)
        result |= mask & get_parameter_bit(i) ? call->arguments[i] : 0;
    return result;
}

static struct function_summary *find_summary(const struct uniformity_checker *checker,
                                             const struct glspv_function *function)
{
    uint32_t index = glspv_get_call_order_index(checker->order, function);
    return index == UINT32_MAX ? nullptr : &checker->summaries[index];
}

static void add_discard(struct uniformity_checker *checker, struct dependency dependency)
{
    checker->has_changed |= (dependency.mask & ~checker->summary->discards.mask) != 0;
    join_dependency(&checker->summary->discards, dependency);
}

static uint64_t evaluate_call(struct uniformity_checker *checker, const struct glspv_node *node)
{
    struct use call = {node,
                       .arguments = GLSPV_NEW(checker->analysis->ctx, uint64_t, node->child_count)};
    for (uint32_t i = 0; i < node->child_count; i++)
        call.arguments[i] = evaluate_node(checker, node->children[i]);
    const struct function_summary *callee = find_summary(checker, node->function);
    if (!callee || !callee->outputs)
        return 0;
    call.dependency = get_operation_control(checker);
    add_use(checker, call);
    for (uint32_t i = 0; i < node->child_count; i++)
        if (glspv_writes_operand(node, i))
            write_target(checker, node->children[i],
                         substitute_arguments(&call, callee->outputs[i]));
    add_discard(checker, (struct dependency){substitute_arguments(&call, callee->discards.mask),
                                             callee->discards.cause});
    return substitute_arguments(&call, callee->result);
}

static uint64_t evaluate_operation(struct uniformity_checker *checker,
                                   const struct glspv_node *node)
{
    bool was_qualified = checker->is_index_qualified;
    checker->is_index_qualified |= node->op == GLSPV_OP_NONUNIFORM;
    uint64_t mask = glspv_is_varying_operation(checker->scope, node) ? VARYING : 0;
    for (uint32_t i = 0; i < node->child_count; i++)
        if (node->op || !glspv_writes_operand(node, i))
            mask |= evaluate_node(checker, node->children[i]);
    checker->is_index_qualified = was_qualified;
    for (uint32_t i = 0; i < node->child_count; i++)
        if (glspv_writes_operand(node, i))
            write_target(checker, node->children[i], mask);
    if (glspv_requires_uniform_control_flow(checker->scope, node))
        add_use(checker, (struct use){node, .dependency = get_operation_control(checker)});
    return glspv_is_uniform_operation(checker->scope, node) ? 0 : mask;
}

// `?:`, `&&` and `||`, whose first operand decides whether the others are evaluated.
static uint64_t evaluate_conditional(struct uniformity_checker *checker,
                                     const struct glspv_node *node)
{
    struct dependency outer = checker->control;
    uint64_t condition = evaluate_node(checker, node->children[0]), mask = condition;
    add_control(checker, make_condition(condition, node->children[0]));
    uint32_t first = enter_region(checker);
    for (uint32_t i = 1; i < node->child_count; i++)
        if (!glspv_is_constant_condition(node->children[0],
                                         i == 2 || node->op == GLSPV_OP_LOGICAL_OR))
            mask |= evaluate_node(checker, node->children[i]);
    leave_region(checker, first, condition);
    checker->control = outer;
    return mask;
}

static uint64_t evaluate_node(struct uniformity_checker *checker, const struct glspv_node *node)
{
    if (!node)
        return 0;
    if (node->kind == GLSPV_NODE_VARIABLE)
        return read_variable(checker, node->variable, ALL_FIELDS);
    if (glspv_is_direct_access(node)) {
        const struct glspv_node *base = node->operands->base;
        uint64_t mask = base->kind == GLSPV_NODE_VARIABLE
                            ? read_variable(checker, base->variable, get_field_index(node))
                            : evaluate_node(checker, base);
        return mask | evaluate_index(checker, node);
    }
    if (node->kind == GLSPV_NODE_CALL)
        return evaluate_call(checker, node);
    if (node->kind == GLSPV_NODE_TERNARY || node->kind == GLSPV_NODE_IF ||
        node->op == GLSPV_OP_LOGICAL_AND || node->op == GLSPV_OP_LOGICAL_OR)
        return evaluate_conditional(checker, node);
    return evaluate_operation(checker, node);
}

static struct exits walk_statement(struct uniformity_checker *checker,
                                   const struct glspv_node *node);

// Adds the jumps of `source`, which execute only if `condition` holds.
static void join_exits(struct exits *target, struct exits source, struct dependency condition)
{
    struct dependency *targets[] = {&target->breaks, &target->continues, &target->returns};
    const struct dependency sources[] = {source.breaks, source.continues, source.returns};
    for (size_t i = 0; i < GLSPV_COUNT(sources); i++) {
        if (!sources[i].mask)
            continue;
        join_dependency(targets[i], sources[i]);
        join_dependency(targets[i], condition);
    }
}

// Returns the variable of `if (flag)` or `if (!flag)` without `else`, or NULL.
static const struct glspv_variable *get_tested_flag(const struct glspv_node *node)
{
    if (!node || node->kind != GLSPV_NODE_IF || node->operands->else_branch)
        return nullptr;
    const struct glspv_node *flag = node->operands->condition;
    flag = flag->op == GLSPV_OP_LOGICAL_NOT ? flag->operands->operand : flag;
    return flag->kind == GLSPV_NODE_VARIABLE ? flag->variable : nullptr;
}

static bool are_mutually_exclusive(const struct glspv_node *a, const struct glspv_node *b)
{
    return get_tested_flag(a) && get_tested_flag(a) == get_tested_flag(b) &&
           a->operands->condition->op != b->operands->condition->op;
}

// The invocations that jump skip the remaining statements; in a switch, those up to the next label.
static struct exits walk_sequence(struct uniformity_checker *checker, const struct glspv_node *node,
                                  uint32_t first)
{
    struct exits exits = {};
    struct dependency outer = checker->control, skipped = {},
                      outer_discards = checker->summary->discards, discards = {};
    const struct glspv_node *last_jump = nullptr; // the last statement that contains a jump
    struct dependency before_last_jump = {};
    for (uint32_t i = first; i < node->child_count; i++) {
        const struct glspv_node *child = node->children[i];
        if (child && child->kind == GLSPV_NODE_CASE) {
            checker->control = outer;
            skipped = (struct dependency){};
            last_jump = nullptr;
            join_dependency(&discards, checker->summary->discards);
            checker->summary->discards = outer_discards;
            continue;
        }
        struct dependency control = checker->control;
        if (are_mutually_exclusive(last_jump, child))
            checker->control = before_last_jump;
        struct exits inner = walk_statement(checker, child);
        checker->control = control;
        if (inner.breaks.mask | inner.continues.mask | inner.returns.mask) {
            last_jump = child;
            before_last_jump = control;
        }
        join_exits(&exits, inner, skipped);
        join_dependency(&skipped, inner.breaks);
        join_dependency(&skipped, inner.continues);
        join_dependency(&skipped, inner.returns);
        add_control(checker, skipped);
    }
    join_dependency(&checker->summary->discards, discards);
    checker->control = outer;
    return exits;
}

static bool is_scalar_local(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_VARIABLE && node->type->kind == GLSPV_TYPE_SCALAR &&
           glspv_is_local_storage(node->variable->qualifiers.storage);
}

static bool compares_locals(const struct glspv_node *node)
{
    return node->op >= GLSPV_OP_EQUAL && node->op <= GLSPV_OP_GREATER_EQUAL &&
           is_scalar_local(node->operands->left) && is_scalar_local(node->operands->right);
}

// Under `if (a == b)`, both variables are uniform if either is. Shaders loop over the values of a
// descriptor index in this way.
static struct exits walk_then_branch(struct uniformity_checker *checker,
                                     const struct glspv_node *node)
{
    const struct glspv_node *condition = node->operands->condition;
    if (condition->op != GLSPV_OP_EQUAL || !compares_locals(condition))
        return walk_statement(checker, node->operands->then_branch);
    const struct glspv_variable *left = condition->operands->left->variable,
                                *right = condition->operands->right->variable;
    uint64_t left_mask = read_variable(checker, left, ALL_FIELDS),
             right_mask = read_variable(checker, right, ALL_FIELDS);
    bool is_left_refined = left_mask & VARYING || !right_mask;
    struct variable_state *state = get_local_state(checker, is_left_refined ? left : right);
    uint64_t field_mask = *state->fields, loop_exit_mask = state->loop_exit_mask;
    *state->fields = is_left_refined ? right_mask : left_mask;
    state->loop_exit_mask = 0;
    struct exits exits = walk_statement(checker, node->operands->then_branch);
    *state->fields |= field_mask;
    state->loop_exit_mask |= loop_exit_mask;
    return exits;
}

static struct exits walk_selection(struct uniformity_checker *checker,
                                   const struct glspv_node *node)
{
    const struct glspv_node *selector = node->operands->condition;
    struct dependency outer = checker->control,
                      condition = make_condition(evaluate_node(checker, selector), selector);
    struct exits exits = {};
    add_control(checker, condition);
    uint32_t first = enter_region(checker);
    if (node->kind == GLSPV_NODE_SWITCH) {
        join_exits(&exits, walk_sequence(checker, node, 1), condition);
        condition.mask |= exits.breaks.mask;
        exits.breaks = (struct dependency){};
    } else {
        struct dependency discards = checker->summary->discards;
        if (!glspv_is_constant_condition(selector, false))
            join_exits(&exits, walk_then_branch(checker, node), condition);
        struct dependency then_discards = checker->summary->discards;
        checker->summary->discards = discards;
        if (!glspv_is_constant_condition(selector, true))
            join_exits(&exits, walk_statement(checker, node->operands->else_branch), condition);
        join_dependency(&checker->summary->discards, then_discards);
    }
    leave_region(checker, first, condition.mask);
    checker->control = outer;
    return exits;
}

// A loop around a barrier often offsets both its counter and its bound by the invocation's index,
// which leaves the number of iterations uniform.
static struct dependency evaluate_loop_condition(struct uniformity_checker *checker,
                                                 const struct glspv_node *node)
{
    bool has_common_offset = node && checker->scope == GLSPV_UNIFORMITY_WORKGROUP &&
                             compares_locals(node) &&
                             evaluate_node(checker, node->operands->left) &
                                 evaluate_node(checker, node->operands->right) & VARYING;
    return make_condition(has_common_offset ? 0 : evaluate_node(checker, node), node);
}

// `divergence` accumulates the conditions under which invocations leave the loop.
static struct exits walk_iteration(struct uniformity_checker *checker,
                                   const struct glspv_node *node, struct dependency *divergence)
{
    const struct glspv_node *condition = node->operands->condition;
    struct dependency outer = checker->control, found = {};
    bool is_do_while = node->flags & GLSPV_NODE_DO_WHILE;
    add_control(checker, *divergence);
    uint32_t loop_first = enter_region(checker);
    if (!is_do_while)
        found = evaluate_loop_condition(checker, condition);
    uint32_t body_first = enter_region(checker);
    struct exits inner = walk_statement(checker, node->operands->body), exits = {};
    leave_region(checker, body_first, inner.continues.mask);
    evaluate_node(checker, node->operands->step);
    if (is_do_while)
        found = evaluate_loop_condition(checker, condition);
    join_dependency(&found, inner.breaks);
    leave_region(checker, loop_first, 0);
    join_exits(&exits, (struct exits){.returns = inner.returns}, found);
    join_dependency(&found, inner.returns);
    checker->has_changed |= (found.mask & ~divergence->mask) != 0;
    join_dependency(divergence, found);
    checker->control = outer;
    return exits;
}

// Only the outermost loop iterates to a fixed point, so nesting doesn't multiply the passes.
static struct exits walk_loop(struct uniformity_checker *checker, const struct glspv_node *node)
{
    struct glspv_context *ctx = checker->analysis->ctx;
    void **slot = glspv_map_get_or_insert(ctx, &checker->loop_exits, (uintptr_t)node, 0);
    if (!*slot)
        *slot = GLSPV_NEW(ctx, struct dependency, 1);
    struct dependency *divergence = *slot;
    uint32_t use_count = checker->summary->uses.count, write_count = checker->writes.count;
    uint32_t pass_count = checker->loop_depth++ ? 1 : MAX_PASS_COUNT;
    struct exits exits;
    do {
        checker->has_changed &= checker->loop_depth > 1;
        checker->summary->uses.count = use_count;
        checker->writes.count = write_count;
        exits = walk_iteration(checker, node, divergence);
    } while (--pass_count && checker->has_changed);
    apply_loop_exit(checker, write_count, divergence->mask);
    checker->loop_depth--;
    return exits;
}

static bool ends_derivatives(const struct uniformity_checker *checker,
                             const struct glspv_node *node)
{
    enum glspv_discard discard = checker->analysis->ctx->options.discard;
    return checker->scope == GLSPV_UNIFORMITY_QUAD &&
           (node->op == GLSPV_OP_TERMINATE_INVOCATION ||
            (node->kind == GLSPV_NODE_DISCARD && discard != GLSPV_DISCARD_DEMOTE &&
             discard != GLSPV_DISCARD_DEFERRED));
}

static struct exits walk_statement(struct uniformity_checker *checker,
                                   const struct glspv_node *node)
{
    if (!node)
        return (struct exits){};
    switch (node->kind) {
    case GLSPV_NODE_BLOCK:
        return walk_sequence(checker, node, 0);
    case GLSPV_NODE_IF:
    case GLSPV_NODE_SWITCH:
        return walk_selection(checker, node);
    case GLSPV_NODE_LOOP:
        return walk_loop(checker, node);
    case GLSPV_NODE_BREAK:
        return (struct exits){.breaks = {.mask = JUMP_PRESENT}};
    case GLSPV_NODE_CONTINUE:
        return (struct exits){.continues = {.mask = JUMP_PRESENT}};
    case GLSPV_NODE_RETURN:
        checker->summary->result |= evaluate_node(checker, node->operands->result);
        return (struct exits){.returns = {.mask = JUMP_PRESENT}};
    case GLSPV_NODE_DECLARE:
        get_local_state(checker, node->variable);
        break;
    default:
        if (ends_derivatives(checker, node))
            add_discard(checker, make_condition(checker->control.mask, node));
        else
            evaluate_node(checker, node);
    }
    return (struct exits){};
}

static void summarize_function(struct uniformity_checker *checker, uint32_t index)
{
    const struct glspv_function *function = checker->order->functions.items[index];
    struct function_summary *summary = checker->summary = &checker->summaries[index];
    summary->result = 0;
    summary->discards = (struct dependency){};
    summary->uses.count = checker->writes.count = 0;
    checker->control = (struct dependency){.mask = ENTRY_CONTROL};
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if ((function->parameters[i]->qualifiers.flags & (GLSPV_IN | GLSPV_OUT)) != GLSPV_OUT)
            add_to_fields(
                checker,
                (struct field_write){get_local_state(checker, function->parameters[i]), ALL_FIELDS},
                get_parameter_bit(i));
        else
            get_local_state(checker, function->parameters[i]);
    if (function == checker->unit->entry)
        walk_statement(checker, checker->unit->initializers);
    uint64_t returns = walk_statement(checker, function->body).returns.mask & ~JUMP_PRESENT;
    summary->result |= returns;
    summary->outputs = GLSPV_NEW(checker->analysis->ctx, uint64_t, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        summary->outputs[i] = read_variable(checker, function->parameters[i], ALL_FIELDS) | returns;
}

static void propagate_call(struct function_summary *callee, const struct function_summary *caller,
                           const struct use *call, uint64_t varying_mask)
{
    for (uint32_t i = 0; i < call->node->child_count; i++)
        callee->varying_mask |= call->arguments[i] & varying_mask ? get_parameter_bit(i) : 0;
    if (!(call->dependency.mask & varying_mask) || callee->call)
        return;
    callee->varying_mask |= ENTRY_CONTROL;
    callee->call = call->node;
    callee->call_cause = call->dependency.mask & varying_mask & ~ENTRY_CONTROL
                             ? call->dependency.cause
                             : caller->call_cause;
}

// Returns whether a private global became non-uniform, which invalidates the summaries.
static bool propagate_to_callees(struct uniformity_checker *checker)
{
    bool has_new_global = false;
    for (uint32_t i = checker->order->functions.count; i--;) {
        const struct function_summary *summary = &checker->summaries[i];
        uint64_t varying_mask = summary->varying_mask | VARYING;
        for (uint32_t k = 0; k < summary->uses.count; k++) {
            const struct use *use = &summary->uses.items[k];
            if (use->node->kind == GLSPV_NODE_CALL) {
                propagate_call(find_summary(checker, use->node->function), summary, use,
                               varying_mask);
            } else if (use->node->kind == GLSPV_NODE_VARIABLE &&
                       use->dependency.mask & varying_mask) {
                struct variable_state *state = &checker->variables[use->node->variable->index];
                has_new_global |= !state->is_varying_global;
                state->is_varying_global = true;
            }
        }
    }
    return has_new_global;
}

static void report_use(struct uniformity_checker *checker, const struct function_summary *summary,
                       const struct use *use)
{
    const struct glspv_node *node = use->node;
    uint64_t mask = use->dependency.mask & (summary->varying_mask | VARYING);
    if (!mask || node->kind == GLSPV_NODE_CALL || node->kind == GLSPV_NODE_VARIABLE)
        return;
    if (node->kind == GLSPV_NODE_INDEX) {
        glspv_add_finding(
            checker->analysis, GLSPV_WARNING_NONUNIFORM_INDEX, &node->loc,
            "the index into descriptor array '%s' may differ between invocations, but "
            "is not 'nonuniformEXT'",
            glspv_get_root_variable(node)->name);
        return;
    }
    bool is_barrier = checker->scope == GLSPV_UNIFORMITY_WORKGROUP;
    struct glspv_analysis_finding *finding = glspv_add_finding(
        checker->analysis,
        is_barrier ? GLSPV_WARNING_NONUNIFORM_BARRIER : GLSPV_WARNING_NONUNIFORM_DERIVATIVE,
        &node->loc, "%s in non-uniform control flow",
        is_barrier                     ? "workgroup barrier"
        : node->op == GLSPV_OP_TEXTURE ? "texture lookup with implicit derivatives"
                                       : "derivative");
    const struct glspv_node *cause = use->dependency.cause;
    if (mask == ENTRY_CONTROL) {
        glspv_add_finding_note(finding, &summary->call->loc,
                               "the function is called here in non-uniform control flow");
        cause = summary->call_cause;
    }
    if (cause)
        glspv_add_finding_note(finding, &cause->loc,
                               glspv_is_invocation_terminator(cause)
                                   ? "only some invocations may terminate here"
                                   : "this condition may differ between invocations");
}

static void analyze_scope(struct uniformity_checker *checker)
{
    struct glspv_context *ctx = checker->analysis->ctx;
    uint32_t function_count = checker->order->functions.count, pass_count = MAX_PASS_COUNT;
    checker->summaries = GLSPV_NEW(ctx, struct function_summary, function_count);
    checker->variables = GLSPV_NEW(ctx, struct variable_state, checker->unit->variable_count);
    do {
        for (uint32_t i = 0; i < checker->unit->variable_count; i++)
            checker->variables[i].fields = nullptr;
        for (uint32_t i = 0; i < function_count; i++)
            summarize_function(checker, i);
    } while (propagate_to_callees(checker) && --pass_count);
    for (uint32_t i = 0; i < function_count; i++)
        for (uint32_t k = 0; k < checker->summaries[i].uses.count; k++)
            report_use(checker, &checker->summaries[i], &checker->summaries[i].uses.items[k]);
}

void glspv_analyze_uniformity(struct glspv_analysis *analysis, const struct glspv_unit *unit,
                              const struct glspv_call_order *order)
{
    static const enum glspv_warning warnings[] = {
        [GLSPV_UNIFORMITY_QUAD] = GLSPV_WARNING_NONUNIFORM_DERIVATIVE,
        [GLSPV_UNIFORMITY_SUBGROUP] = GLSPV_WARNING_NONUNIFORM_INDEX,
        [GLSPV_UNIFORMITY_WORKGROUP] = GLSPV_WARNING_NONUNIFORM_BARRIER,
    };
    for (size_t scope = 0; scope < GLSPV_COUNT(warnings); scope++)
        if (glspv_is_warning_enabled(analysis, warnings[scope]) &&
            glspv_has_uniformity_scope(unit, (enum glspv_uniformity_scope)scope))
            analyze_scope(&(struct uniformity_checker){
                analysis, unit, order, .scope = (enum glspv_uniformity_scope)scope});
}
