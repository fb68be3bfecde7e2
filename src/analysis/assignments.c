// Definite assignment by component, in one pass over each function, callees first.
//
// Where it cannot tell, the analysis assumes that the shader is right:
// - a loop runs at least once, and a write with a run-time index assigns every element;
// - a branch that depends on the same variables as an earlier conditional assignment is correlated
//   with it. A signature is a Bloom filter of the variables on which a value depends.
#include "analysis/assignment_state.h"
#include "analysis/possible_values.h"
#include "tree/properties.h"

#include <assert.h>

typedef struct glspv_assignment_state assignment_state;
typedef struct glspv_tracked_variable tracked_variable;

// What a function does with the globals.
struct function_summary {
    bool is_complete, can_return;
    uint64_t on_some_path[GLSPV_GLOBAL_ASSIGNMENT_WORD_COUNT],
        on_all_paths[GLSPV_GLOBAL_ASSIGNMENT_WORD_COUNT];
    GLSPV_LIST(struct glspv_unassigned_read) reads; // that depend on the caller's assignments
};

struct enclosing_loop {
    const struct glspv_node *node;
    uint32_t branch_depth;
};

struct local_values {
    struct glspv_possible_values values;
    uint32_t loop_depth; // at the declaration
};

struct assignment_checker {
    struct glspv_analysis *analysis;
    const struct glspv_call_order *order;
    struct function_summary *summaries;
    tracked_variable **tracked;             // by variable
    uint64_t *signatures;                   // by variable
    struct local_values **local_values;     // by variable; NULL before its declaration
    GLSPV_LIST(tracked_variable *) scope;   // the globals, then the locals that are in scope
    GLSPV_LIST(tracked_variable *) readers; // those with a `read` in the current function
    GLSPV_LIST(struct enclosing_loop) loops;
    uint32_t next_bit, branch_depth, statement_number;
    uint64_t control_signature;
    const struct glspv_node *else_branch; // of the last `if`
    uint64_t else_signature;              // of that statement's condition
    assignment_state *state, *break_state, *continue_state, *return_state, *free_states;
};

// The components that an access expression selects.
struct selection {
    tracked_variable *tracked; // NULL if they are not tracked
    const struct glspv_node *root;
    uint64_t mask, signature;
    uint64_t first_bits;       // the first bit of each element that a run-time index may select
    bool is_dynamic, is_final; // `is_final`: further accesses don't narrow `mask`
};

// Returns a copy of `source`, or an unreachable state if it is NULL.
static assignment_state *acquire_state(struct assignment_checker *checker,
                                       const assignment_state *source)
{
    assignment_state *state = checker->free_states;
    if (state)
        checker->free_states = state->next_free;
    else
        state = GLSPV_NEW(checker->analysis->ctx, assignment_state, 1);
    if (source)
        *state = *source;
    else
        state->is_reachable = false;
    return state;
}

static void release_state(struct assignment_checker *checker, assignment_state *state)
{
    state->next_free = checker->free_states;
    checker->free_states = state;
}

static void merge_state(assignment_state *target, const assignment_state *source)
{
    if (!source->is_reachable)
        return;
    if (!target->is_reachable) {
        *target = *source;
        return;
    }
    for (uint32_t i = 0; i < GLSPV_ASSIGNMENT_WORD_COUNT; i++) {
        target->on_some_path[i] |= source->on_some_path[i];
        target->on_all_paths[i] &= source->on_all_paths[i];
    }
}

static void merge_and_release(struct assignment_checker *checker, assignment_state *state)
{
    merge_state(checker->state, state);
    release_state(checker, state);
}

static void track_variable(struct assignment_checker *checker,
                           const struct glspv_variable *variable, uint32_t word_count)
{
    const struct glspv_type *type = variable->type, *innermost = glspv_get_innermost_type(type);
    if (!*variable->name || variable->qualifiers.flags & GLSPV_ZERO_INITIALIZED ||
        glspv_type_contains_opaque(type) ||
        !(glspv_is_numeric(innermost) || innermost->kind == GLSPV_TYPE_STRUCT))
        return;
    uint32_t count = glspv_count_scalars(type), bit = checker->next_bit;
    if (!count || count > 64 || type->length)
        count = 1;
    if (bit % 64 + count > 64)
        bit += 64 - bit % 64;
    if (bit / 64 >= word_count)
        return;
    checker->next_bit = bit + count;
    tracked_variable *tracked = GLSPV_NEW(checker->analysis->ctx, tracked_variable, 1);
    *tracked = (tracked_variable){variable,
                                  .word_index = bit / 64,
                                  .shift = bit % 64,
                                  .bit_count = count,
                                  .mask = UINT64_MAX >> (64 - count) << bit % 64,
                                  .loop_depth = checker->loops.count};
    checker->tracked[variable->index] = tracked;
    GLSPV_PUSH(checker->analysis->ctx, checker->scope, tracked);
    checker->state->on_some_path[tracked->word_index] &= ~tracked->mask;
    checker->state->on_all_paths[tracked->word_index] &= ~tracked->mask;
}

// Returns the outermost loop across whose iterations `tracked` keeps its value.
static struct enclosing_loop get_carrying_loop(const struct assignment_checker *checker,
                                               const tracked_variable *tracked)
{
    return tracked->loop_depth < checker->loops.count ? checker->loops.items[tracked->loop_depth]
                                                      : (struct enclosing_loop){};
}

static bool lacks_components(const struct glspv_unassigned_read *read, uint64_t assigned)
{
    return read->needs_any_component ? !(read->mask & assigned) : read->mask & ~assigned;
}

// Keeps the first definite read of each variable, or else the first possible one.
static void check_read(struct assignment_checker *checker, struct glspv_unassigned_read read)
{
    tracked_variable *tracked = read.tracked;
    const assignment_state *state = checker->state;
    if (!tracked || !state->is_reachable ||
        !lacks_components(&read, state->on_all_paths[tracked->word_index]))
        return;
    read.is_definite = lacks_components(&read, state->on_some_path[tracked->word_index]);
    struct enclosing_loop loop = get_carrying_loop(checker, tracked);
    if ((tracked->read.node && (tracked->read.is_definite || !read.is_definite)) ||
        (loop.node && loop.node == tracked->assigning_loop && read.is_definite &&
         checker->branch_depth > loop.branch_depth))
        return;
    read.mask &=
        ~(read.is_definite ? state->on_some_path : state->on_all_paths)[tracked->word_index];
    GLSPV_PUSH(checker->analysis->ctx, checker->readers, tracked);
    tracked->read = read;
    // A conditional read may be skipped in the first iteration.
    tracked->read_loop = checker->branch_depth > loop.branch_depth ? loop.node : nullptr;
    tracked->read_statement_number = checker->statement_number;
}

static void read_selection(struct assignment_checker *checker, const struct selection *selection,
                           const struct glspv_type *type)
{
    // Copying a partly assigned struct or array is harmless.
    check_read(checker,
               (struct glspv_unassigned_read){selection->tracked, selection->root, selection->mask,
                                              .needs_any_component = selection->is_dynamic ||
                                                                     glspv_is_aggregate(type)});
}

static void record_assignment(struct assignment_checker *checker, tracked_variable *tracked,
                              uint64_t mask, uint64_t signature)
{
    const struct glspv_node *loop = get_carrying_loop(checker, tracked).node;
    if (loop && loop == tracked->read_loop && mask & tracked->read.mask &&
        tracked->read_statement_number != checker->statement_number)
        tracked->read.node = nullptr;
    tracked->assigning_loop = loop;
    tracked->guard_signature |= signature;
}

static void write_selection(struct assignment_checker *checker, const struct selection *selection,
                            uint64_t value_signature)
{
    tracked_variable *tracked = selection->tracked;
    if (selection->root)
        checker->signatures[selection->root->variable->index] |=
            value_signature | checker->control_signature;
    if (!tracked || !checker->state->is_reachable)
        return;
    checker->state->on_some_path[tracked->word_index] |= selection->mask;
    checker->state->on_all_paths[tracked->word_index] |= selection->mask;
    record_assignment(checker, tracked, selection->mask, checker->control_signature);
}

// A local with an initializer has no GLSPV_NODE_DECLARE, so its first assignment declares it.
static struct local_values *get_local_values(struct assignment_checker *checker,
                                             const struct glspv_variable *variable)
{
    struct local_values **slot = &checker->local_values[variable->index];
    if (!*slot) {
        *slot = GLSPV_NEW(checker->analysis->ctx, struct local_values, 1);
        (*slot)->loop_depth = checker->loops.count;
    }
    return *slot;
}

// `value` is NULL if it is unknown.
static void record_value(struct assignment_checker *checker, const struct selection *target,
                         const struct glspv_node *value)
{
    if (target->root && target->root->variable->qualifiers.storage == GLSPV_STORAGE_LOCAL &&
        target->root->type->kind == GLSPV_TYPE_SCALAR)
        glspv_add_possible_value(&get_local_values(checker, target->root->variable)->values, value);
}

static uint64_t make_signature(uint32_t key, uint32_t member)
{
    return UINT64_C(1) << (key + member * 11) % 64;
}

static uint64_t walk_node(struct assignment_checker *checker, const struct glspv_node *node);

static void narrow_selection(struct selection *selection, const struct glspv_node *node)
{
    const struct glspv_type *base = node->operands->base->type;
    uint32_t size = glspv_count_scalars(node->type);
    uint64_t first_bits = selection->first_bits;
    selection->mask = 0;
    if (node->kind == GLSPV_NODE_SWIZZLE) {
        for (uint32_t i = 0; i < size; i++)
            selection->mask |= first_bits << node->swizzle[i];
        selection->is_final = true;
        return;
    }
    if (node->kind == GLSPV_NODE_MEMBER) {
        first_bits <<= glspv_get_scalar_offset(base, node->member);
    } else if (node->operands->index->kind == GLSPV_NODE_CONSTANT &&
               *node->operands->index->scalars < base->count) {
        first_bits <<= *node->operands->index->scalars * size;
    } else {
        selection->is_dynamic = true;
        for (uint32_t i = 1; i < base->count; i++)
            first_bits |= selection->first_bits << i * size;
    }
    selection->first_bits = first_bits;
    for (uint32_t i = 0; i < size; i++)
        selection->mask |= first_bits << i;
}

// Evaluates the indices in `node`, but doesn't read the selected components.
static struct selection select_components(struct assignment_checker *checker,
                                          const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE) {
        uint32_t index = node->variable->index;
        tracked_variable *tracked = checker->tracked[index];
        return (struct selection){tracked,
                                  node,
                                  .mask = tracked ? tracked->mask : 0,
                                  .signature =
                                      make_signature(index, 0) | checker->signatures[index],
                                  .first_bits = tracked ? UINT64_C(1) << tracked->shift : 0,
                                  .is_final = !tracked || tracked->bit_count == 1};
    }
    if (!glspv_is_direct_access(node))
        return (struct selection){.signature = walk_node(checker, node), .is_final = true};
    const struct glspv_node *base = node->operands->base;
    struct selection selection = select_components(checker, base);
    if (node->kind == GLSPV_NODE_INDEX)
        selection.signature |= walk_node(checker, node->operands->index);
    else if (node->kind == GLSPV_NODE_MEMBER && base == selection.root && base->type->block)
        selection.signature = make_signature(base->variable->index, node->member);
    if (selection.is_final)
        selection.is_dynamic = true;
    else
        narrow_selection(&selection, node);
    return selection;
}

static void apply_summary(struct assignment_checker *checker, const struct glspv_function *callee)
{
    uint32_t index = glspv_get_call_order_index(checker->order, callee);
    const struct function_summary *summary =
        index != UINT32_MAX && checker->summaries[index].is_complete ? &checker->summaries[index]
                                                                     : nullptr;
    for (uint32_t i = 0; summary && i < summary->reads.count; i++) {
        struct glspv_unassigned_read read = summary->reads.items[i];
        // The callee's conditions may match the caller's, or skip the read in its first call.
        uint32_t word_index = read.tracked->word_index;
        if (lacks_components(&read, checker->state->on_some_path[word_index] |
                                        summary->on_some_path[word_index]))
            check_read(checker, read);
    }
    for (uint32_t i = 0; i < GLSPV_GLOBAL_ASSIGNMENT_WORD_COUNT; i++) {
        checker->state->on_some_path[i] |= summary ? summary->on_some_path[i] : UINT64_MAX;
        checker->state->on_all_paths[i] |= summary ? summary->on_all_paths[i] : UINT64_MAX;
    }
    for (uint32_t i = 0; i < checker->scope.count; i++) {
        tracked_variable *tracked = checker->scope.items[i];
        if (tracked->word_index >= GLSPV_GLOBAL_ASSIGNMENT_WORD_COUNT)
            break;
        uint64_t mask =
            tracked->mask & (summary ? summary->on_some_path[tracked->word_index] : UINT64_MAX);
        if (mask) // the callee's conditions are unknown here, so any branch may be correlated
            record_assignment(checker, tracked, mask, UINT64_MAX);
    }
    checker->state->is_reachable &= !summary || summary->can_return;
}

// Any operation, assignment or call. Its outputs are written after all its operands are evaluated.
static uint64_t walk_operands(struct assignment_checker *checker, const struct glspv_node *node)
{
    // A callback's name is not resolved in a unit with errors.
    uint64_t signature = node->kind == GLSPV_NODE_CALL && node->function
                             ? make_signature(node->function->loc.line, 0)
                             : 0;
    GLSPV_LIST(struct selection) outputs = {};
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (!glspv_writes_operand(node, i) && node->op != GLSPV_OP_ARRAY_LENGTH) {
            signature |= walk_node(checker, node->children[i]);
            continue;
        }
        // An `inout` argument isn't a read: many callees assign it first.
        struct selection selection = select_components(checker, node->children[i]);
        if (node->op != GLSPV_OP_ARRAY_LENGTH)
            GLSPV_PUSH(checker->analysis->ctx, outputs, selection);
    }
    if (node->kind == GLSPV_NODE_CALL)
        apply_summary(checker, node->function);
    for (uint32_t i = 0; i < outputs.count; i++) {
        write_selection(checker, &outputs.items[i], signature);
        record_value(checker, &outputs.items[i], nullptr);
    }
    checker->state->is_reachable &= !glspv_is_invocation_terminator(node);
    return signature;
}

static bool has_possible_read_in_statement(const struct assignment_checker *checker,
                                           const tracked_variable *tracked)
{
    return tracked->read.node && !tracked->read.is_definite &&
           tracked->read_statement_number == checker->statement_number;
}

// In `x > 0.0 && is_set`, the right operand can make the value of the left one irrelevant.
static void forget_masked_reads(struct assignment_checker *checker, uint64_t right_signature)
{
    for (uint32_t i = 0; i < checker->scope.count; i++) {
        tracked_variable *tracked = checker->scope.items[i];
        if (has_possible_read_in_statement(checker, tracked) &&
            tracked->guard_signature & right_signature)
            tracked->read.node = nullptr;
    }
}

static uint64_t walk_assignment(struct assignment_checker *checker, const struct glspv_node *node)
{
    struct selection target = select_components(checker, node->operands->target);
    uint64_t signature = walk_node(checker, node->operands->value);
    if (node->op)
        read_selection(checker, &target, node->type);
    record_value(checker, &target, node->op ? nullptr : node->operands->value);
    // After `x = f(x)`, a possibly unassigned `x` is still so, and only a further use matters.
    if (target.tracked && has_possible_read_in_statement(checker, target.tracked))
        target.tracked->read.node = nullptr;
    else
        write_selection(checker, &target, signature);
    return signature | target.signature;
}

// Evaluates a condition, adds its signature to the control signature, and returns it.
static uint64_t enter_branch(struct assignment_checker *checker, const struct glspv_node *condition)
{
    uint64_t signature = walk_node(checker, condition);
    assignment_state *state = checker->state;
    for (uint32_t i = 0; i < checker->scope.count; i++) {
        const tracked_variable *tracked = checker->scope.items[i];
        if (tracked->guard_signature & signature)
            state->on_all_paths[tracked->word_index] |=
                state->on_some_path[tracked->word_index] & tracked->mask;
    }
    checker->control_signature |= signature;
    checker->branch_depth++;
    return signature;
}

// Returns the possible values of `x` if `condition` is `x == ...` and they are all known here.
static struct glspv_possible_values *find_compared_values(const struct assignment_checker *checker,
                                                          const struct glspv_node *condition)
{
    if (condition->op != GLSPV_OP_EQUAL || condition->operands->left->kind != GLSPV_NODE_VARIABLE)
        return nullptr;
    struct local_values *local = checker->local_values[condition->operands->left->variable->index];
    return local && local->loop_depth == checker->loops.count ? &local->values : nullptr;
}

// Walks `else_branch`, which is unreachable if `condition` matches a variable's last possible
// value.
static uint64_t walk_else_branch(struct assignment_checker *checker,
                                 const struct glspv_node *condition,
                                 const struct glspv_node *else_branch)
{
    struct glspv_possible_values *values = find_compared_values(checker, condition);
    if (!values)
        return walk_node(checker, else_branch);
    uint8_t outer_excluded_mask = values->excluded_mask;
    checker->state->is_reachable &=
        glspv_exclude_possible_value(values, condition->operands->right);
    uint64_t signature = walk_node(checker, else_branch);
    values->excluded_mask &= outer_excluded_mask;
    return signature;
}

static uint64_t walk_branches(struct assignment_checker *checker, const struct glspv_node *node,
                              const struct glspv_node *then_branch,
                              const struct glspv_node *else_branch)
{
    uint64_t outer_signature = checker->control_signature;
    const struct glspv_node *condition = node->operands->condition;
    uint64_t chain_signature = node == checker->else_branch ? checker->else_signature : 0;
    uint64_t condition_signature = enter_branch(checker, condition);
    assignment_state *else_state = acquire_state(checker, checker->state),
                     *then_state = checker->state;
    then_state->is_reachable &= !glspv_is_constant_condition(condition, false);
    else_state->is_reachable &= !glspv_is_constant_condition(condition, true);
    uint64_t signature = walk_node(checker, then_branch);
    // Like a switch, a chain of `else if` on the same variables is assumed to cover their values.
    if (!else_branch && chain_signature & condition_signature && then_state->is_reachable)
        else_state->is_reachable = false;
    checker->state = else_state;
    checker->else_branch = else_branch;
    checker->else_signature = condition_signature;
    signature |= walk_else_branch(checker, condition, else_branch);
    if (node->kind == GLSPV_NODE_OPERATION)
        forget_masked_reads(checker, signature);
    signature |= checker->control_signature;
    checker->state = then_state;
    merge_and_release(checker, else_state);
    checker->control_signature = outer_signature;
    checker->branch_depth--;
    return signature;
}

static void walk_loop(struct assignment_checker *checker, const struct glspv_node *node)
{
    const struct glspv_node *condition = node->operands->condition;
    bool is_do_while = node->flags & GLSPV_NODE_DO_WHILE,
         is_endless = !condition || glspv_is_constant_condition(condition, true);
    assignment_state *outer_break = checker->break_state, *outer_continue = checker->continue_state;
    uint64_t outer_signature = checker->control_signature;
    checker->break_state = acquire_state(checker, nullptr);
    checker->continue_state = acquire_state(checker, nullptr);
    // The body of an inner loop is a branch of the outer one.
    checker->branch_depth++;
    GLSPV_PUSH(checker->analysis->ctx, checker->loops,
               ((struct enclosing_loop){node, checker->branch_depth}));
    if (!is_do_while && condition) {
        enter_branch(checker, condition);
        checker->branch_depth--;
    }
    assignment_state *skipped_state = acquire_state(checker, checker->state);
    skipped_state->is_reachable &= !is_do_while && !is_endless;
    checker->state->is_reachable &=
        is_do_while || is_endless || !glspv_is_constant_condition(condition, false);
    walk_node(checker, node->operands->body);
    merge_and_release(checker, checker->continue_state);
    walk_node(checker, is_do_while ? condition : node->operands->step);
    checker->state->is_reachable &= !is_endless;
    merge_and_release(checker, checker->break_state);
    skipped_state->is_reachable &= !checker->state->is_reachable;
    // A search loop is assumed to find something.
    for (uint32_t i = 0; i < GLSPV_ASSIGNMENT_WORD_COUNT; i++)
        checker->state->on_all_paths[i] |=
            checker->state->on_some_path[i] & ~skipped_state->on_some_path[i];
    merge_and_release(checker, skipped_state);
    checker->loops.count--;
    checker->branch_depth--;
    checker->control_signature = outer_signature;
    checker->break_state = outer_break;
    checker->continue_state = outer_continue;
}

static void walk_switch(struct assignment_checker *checker, const struct glspv_node *node)
{
    assignment_state *outer_break = checker->break_state;
    uint64_t outer_signature = checker->control_signature;
    enter_branch(checker, node->operands->selector);
    assignment_state *entry_state = acquire_state(checker, checker->state);
    checker->break_state = acquire_state(checker, nullptr);
    checker->state->is_reachable = false;
    bool has_default = false;
    for (uint32_t i = 1; i < node->child_count; i++) {
        const struct glspv_node *child = node->children[i];
        checker->statement_number++;
        if (child && child->kind == GLSPV_NODE_CASE) {
            has_default |= !child->operands->label;
            merge_state(checker->state, entry_state);
        } else {
            walk_node(checker, child);
        }
    }
    merge_and_release(checker, checker->break_state);
    // Without `default`, the labels are assumed to cover the selector's values, as in a switch on
    // an enumeration; but a function must still return after them.
    entry_state->is_reachable &= !has_default && !checker->state->is_reachable;
    merge_and_release(checker, entry_state);
    checker->break_state = outer_break;
    checker->control_signature = outer_signature;
    checker->branch_depth--;
}

static void walk_block(struct assignment_checker *checker, const struct glspv_node *node)
{
    uint32_t scope_count = checker->scope.count, next_bit = checker->next_bit;
    for (uint32_t i = 0; i < node->child_count; i++) {
        checker->statement_number++;
        walk_node(checker, node->children[i]);
    }
    if (node->flags & GLSPV_NODE_SCOPE) {
        checker->scope.count = scope_count;
        checker->next_bit = next_bit;
    }
}

static void walk_jump(struct assignment_checker *checker, assignment_state *target)
{
    assert(target && "a jump has an enclosing construct");
    merge_state(target, checker->state);
    checker->state->is_reachable = false;
}

static uint64_t walk_read(struct assignment_checker *checker, const struct glspv_node *node)
{
    struct selection selection = select_components(checker, node);
    read_selection(checker, &selection, node->type);
    return selection.signature;
}

// Returns the signature of the value of `node`, which may be NULL.
static uint64_t walk_node(struct assignment_checker *checker, const struct glspv_node *node)
{
    if (!node)
        return 0;
    if (node->kind == GLSPV_NODE_VARIABLE || glspv_is_direct_access(node))
        return walk_read(checker, node);
    if (node->op == GLSPV_OP_LOGICAL_AND)
        return walk_branches(checker, node, node->operands->right, nullptr);
    if (node->op == GLSPV_OP_LOGICAL_OR)
        return walk_branches(checker, node, nullptr, node->operands->right);
    switch (node->kind) {
    case GLSPV_NODE_ASSIGN:
        return walk_assignment(checker, node);
    case GLSPV_NODE_IF:
    case GLSPV_NODE_TERNARY:
        return walk_branches(checker, node, node->operands->then_branch,
                             node->operands->else_branch);
    case GLSPV_NODE_BLOCK:
        walk_block(checker, node);
        return 0;
    case GLSPV_NODE_LOOP:
        walk_loop(checker, node);
        return 0;
    case GLSPV_NODE_SWITCH:
        walk_switch(checker, node);
        return 0;
    case GLSPV_NODE_RETURN:
        walk_node(checker, node->operands->result);
        walk_jump(checker, checker->return_state);
        return 0;
    case GLSPV_NODE_BREAK:
        walk_jump(checker, checker->break_state);
        return 0;
    case GLSPV_NODE_CONTINUE:
        walk_jump(checker, checker->continue_state);
        return 0;
    case GLSPV_NODE_DECLARE:
        get_local_values(checker, node->variable);
        track_variable(checker, node->variable, GLSPV_ASSIGNMENT_WORD_COUNT);
        return 0;
    default:
        return walk_operands(checker, node);
    }
}

// A global's assignments are known only in the entry point. Elsewhere, its read is checked at each
// call.
static void report_reads(struct assignment_checker *checker, struct function_summary *summary,
                         bool is_entry)
{
    for (; checker->readers.count; checker->readers.count--) {
        tracked_variable *tracked = GLSPV_LAST(checker->readers);
        if (!tracked->read.node)
            continue;
        if (is_entry || glspv_is_local_storage(tracked->variable->qualifiers.storage))
            glspv_report_unassigned_read(checker->analysis, tracked);
        else if (tracked->read.is_definite)
            GLSPV_PUSH(checker->analysis->ctx, summary->reads, tracked->read);
        tracked->read.node = nullptr;
    }
}

static void check_function(struct assignment_checker *checker, const struct glspv_unit *unit,
                           uint32_t index)
{
    const struct glspv_function *function = checker->order->functions.items[index];
    struct function_summary *summary = &checker->summaries[index];
    uint32_t global_count = checker->scope.count;
    bool is_entry = function == unit->entry, is_void = function->result->kind == GLSPV_TYPE_VOID;
    assignment_state *state = checker->state;
    *state = (assignment_state){.is_reachable = true};
    checker->return_state->is_reachable = false;
    checker->next_bit = GLSPV_GLOBAL_ASSIGNMENT_WORD_COUNT * 64;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if ((function->parameters[i]->qualifiers.flags & (GLSPV_IN | GLSPV_OUT)) == GLSPV_OUT)
            track_variable(checker, function->parameters[i], GLSPV_ASSIGNMENT_WORD_COUNT);
    uint32_t output_count = checker->scope.count;
    if (is_entry)
        walk_node(checker, unit->initializers);
    walk_node(checker, function->body);
    if (state->is_reachable && !is_void)
        glspv_add_finding(checker->analysis, GLSPV_WARNING_MISSING_RETURN, &function->loc,
                          "control can reach the end of '%s' without returning a value",
                          function->name);
    merge_state(state, checker->return_state);
    report_reads(checker, summary, is_entry);
    // A result or another output may tell the caller that it wrote nothing, and a stage before the
    // rasterizer may cull a primitive instead of writing its outputs.
    for (uint32_t i = is_entry ? 0 : global_count; i < output_count && state->is_reachable; i++)
        if (checker->scope.items[i]->variable->qualifiers.storage != GLSPV_STORAGE_GLOBAL)
            glspv_check_assigned_at_exit(checker->analysis, checker->scope.items[i], state,
                                         is_entry ? unit->stage == GLSPV_STAGE_FRAGMENT
                                                  : is_void && output_count == global_count + 1);
    checker->scope.count = global_count;
    summary->is_complete = true;
    summary->can_return = state->is_reachable;
    memcpy(summary->on_some_path, state->on_some_path, sizeof summary->on_some_path);
    memcpy(summary->on_all_paths, state->on_all_paths, sizeof summary->on_all_paths);
}

// Other invocations write the outputs of tessellation control and mesh shaders.
static bool starts_unassigned(const struct glspv_unit *unit, const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    if (qualifiers->storage == GLSPV_STORAGE_GLOBAL) // an error omits the unit's initializers
        return !variable->initializer && unit->ctx->status == GLSPV_OK;
    return qualifiers->storage == GLSPV_STORAGE_OUTPUT && !qualifiers->builtin &&
           !variable->type->block && !(qualifiers->flags & GLSPV_IN) &&
           unit->stage != GLSPV_STAGE_TESS_CONTROL && unit->stage != GLSPV_STAGE_MESH;
}

void glspv_analyze_assignments(struct glspv_analysis *analysis, const struct glspv_unit *unit,
                               const struct glspv_call_order *order)
{
    struct glspv_context *ctx = analysis->ctx;
    struct assignment_checker checker = {
        analysis,
        order,
        .summaries = GLSPV_NEW(ctx, struct function_summary, order->functions.count),
        .tracked = GLSPV_NEW(ctx, tracked_variable *, unit->variable_count),
        .signatures = GLSPV_NEW(ctx, uint64_t, unit->variable_count),
        .local_values = GLSPV_NEW(ctx, struct local_values *, unit->variable_count),
        .state = GLSPV_NEW(ctx, assignment_state, 1),
        .return_state = GLSPV_NEW(ctx, assignment_state, 1)};
    for (uint32_t i = 0; i < unit->globals.count; i++)
        if (starts_unassigned(unit, unit->globals.items[i]))
            track_variable(&checker, unit->globals.items[i], GLSPV_GLOBAL_ASSIGNMENT_WORD_COUNT);
    // The entry point is last, because it also runs the global initializers and their callees.
    uint32_t entry_index = glspv_get_call_order_index(order, unit->entry);
    for (uint32_t i = 0; i < order->functions.count; i++)
        if (i != entry_index)
            check_function(&checker, unit, i);
    if (entry_index != UINT32_MAX)
        check_function(&checker, unit, entry_index);
}
