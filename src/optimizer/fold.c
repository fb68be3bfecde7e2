// Folds constants, identities and branches on constants, and numbers the values that remain.
#include "optimizer/fold.h"

// A construct of the old body.
struct folded_construct {
    uint32_t outer_scope, header_scope;
    // An `if` or a `switch` with a constant operand is dissolved: its markers are dropped, and the
    // code from `entry` on becomes part of the enclosing block.
    struct glspv_instruction *dissolved_opener;
    const struct glspv_instruction *entry;
    bool reaches_end;
};

struct fold_state {
    struct glspv_value_table table;
    struct glspv_instruction *const *body;
    GLSPV_LIST(struct folded_construct) constructs;
    bool has_changed;
};

static glspv_id simplify_value(struct glspv_value_table *table,
                               const struct glspv_instruction *instruction)
{
    struct glspv_builder *builder = table->builder;
    if (instruction->op >= SpvOpVectorShuffle && instruction->op <= SpvOpCompositeInsert)
        return glspv_fold_composite(table, instruction);
    bool may_fold = glspv_is_foldable_opcode(instruction->op) && instruction->operand_count <= 2 &&
                    glspv_is_constant_id(builder, instruction->operands[0]);
    glspv_id constant =
        may_fold
            ? glspv_fold_constants(builder, instruction->op, instruction->type,
                                   instruction->operands[0],
                                   instruction->operand_count == 2 ? instruction->operands[1] : 0)
            : 0;
    return constant ? constant : glspv_fold_identity(table, instruction);
}

// Returns the instruction's value. It has been appended if that is its own id.
static glspv_id fold_instruction(struct glspv_value_table *table,
                                 struct glspv_instruction *instruction)
{
    if (instruction->behavior == GLSPV_BEHAVIOR_PURE && !instruction->is_annotated) {
        table->original = instruction;
        glspv_id value = simplify_value(table, instruction);
        return value ? value : glspv_number_instruction(table, instruction);
    }
    if (instruction->op == SpvOpPhi) {
        glspv_remove_unreachable_inputs(table->builder, instruction);
        glspv_id value = glspv_is_header_phi(table->builder, instruction) &&
                                 instruction->operands[2] != instruction->id
                             ? 0
                             : glspv_get_unique_phi_value(table->builder, instruction);
        if (value && glspv_is_in_scope(table, value))
            return value;
    }
    instruction->scratch = table->scope;
    glspv_append_instruction(table->builder, instruction);
    return instruction->id;
}

static void open_scope(struct glspv_value_table *table)
{
    table->scope = table->is_scope_open.count;
    GLSPV_PUSH(table->builder->ctx, table->is_scope_open, true);
}

// Returns the marker after which a switch on the constant `selector` continues.
static const struct glspv_instruction *find_case(const struct fold_state *state,
                                                 const struct glspv_instruction *opener)
{
    const struct glspv_instruction *marker = state->body[opener->next_marker], *fallback = nullptr;
    for (; marker->op == GLSPV_IR_CASE; marker = state->body[marker->next_marker]) {
        for (uint32_t i = 1; i < marker->operand_count; i++)
            if (marker->operands[i] == opener->operands[0])
                return marker;
        fallback = marker->operands[0] ? marker : fallback;
    }
    return fallback ? fallback : marker;
}

// Returns the marker after which execution continues, or null if the construct must stay.
static const struct glspv_instruction *find_constant_entry(const struct fold_state *state,
                                                           const struct glspv_instruction *opener)
{
    uint64_t bits = 0;
    if (opener->op == GLSPV_IR_LOOP || !glspv_is_reachable(state->table.builder) ||
        !glspv_get_constant_bits(state->table.builder, opener->operands[0], &bits))
        return nullptr;
    if (opener->op == GLSPV_IR_IF)
        return bits ? opener : state->body[opener->next_marker];
    return opener->jumps & GLSPV_JUMPS_NESTED_BREAK ? nullptr : find_case(state, opener);
}

static void fold_opener(struct fold_state *state, struct glspv_instruction *opener)
{
    struct glspv_builder *builder = state->table.builder;
    struct folded_construct construct = {.outer_scope = state->table.scope,
                                         .entry = find_constant_entry(state, opener)};
    if (construct.entry) {
        construct.dissolved_opener = opener;
        builder->current.is_reachable = construct.entry == opener;
        state->has_changed = true;
    } else {
        glspv_append_control(builder, opener);
        open_scope(&state->table);
        construct.header_scope = opener->op == GLSPV_IR_LOOP ? state->table.scope : 0;
    }
    GLSPV_PUSH(builder->ctx, state->constructs, construct);
}

// Leaves exactly one edge into each of the construct's blocks that is reachable, for its phis.
static void dissolve_control(struct glspv_builder *builder, struct folded_construct *construct,
                             struct glspv_instruction *control)
{
    bool is_entry = control == construct->entry;
    control->is_edge = glspv_is_reachable(builder);
    construct->dissolved_opener->is_edge = is_entry;
    if (control->op != GLSPV_IR_CASE) {
        construct->reaches_end |= control->is_edge;
        builder->current.is_reachable = glspv_closes_construct(control) && construct->reaches_end;
    }
    builder->current.is_reachable |= is_entry;
}

static void fold_marker(struct fold_state *state, struct glspv_instruction *marker)
{
    struct glspv_value_table *table = &state->table;
    assert(state->constructs.count && state->constructs.items);
    const struct folded_construct *construct = &GLSPV_LAST(state->constructs);
    uint64_t is_true = 0;
    if ((marker->op == GLSPV_IR_LOOP_TEST || marker->op == GLSPV_IR_END_LOOP) &&
        marker->operand_count &&
        glspv_get_constant_bits(table->builder, marker->operands[0], &is_true) && is_true)
        marker->operand_count = 0;
    glspv_append_control(table->builder, marker);
    if (marker->op != GLSPV_IR_LOOP_TEST)
        table->is_scope_open.items[table->scope] = false;
    if (marker->op == GLSPV_IR_END_LOOP)
        table->is_scope_open.items[construct->header_scope] = false;
    if (glspv_closes_construct(marker))
        table->scope = construct->outer_scope;
    else
        open_scope(table);
}

static void fold_control(struct fold_state *state, struct glspv_instruction *control)
{
    if (glspv_opens_construct(control)) {
        fold_opener(state, control);
        return;
    }
    struct folded_construct *top =
        state->constructs.count ? &GLSPV_LAST(state->constructs) : &(struct folded_construct){};
    bool leaves_dissolved_switch = control->op == GLSPV_IR_BREAK && top->dissolved_opener &&
                                   top->dissolved_opener->op == GLSPV_IR_SWITCH;
    if (leaves_dissolved_switch || (top->dissolved_opener && glspv_is_marker(control)))
        dissolve_control(state->table.builder, top, control);
    else if (glspv_is_marker(control))
        fold_marker(state, control);
    else
        glspv_append_control(state->table.builder, control);
    state->constructs.count -= glspv_closes_construct(control);
}

bool glspv_fold_function(struct glspv_optimizer *optimizer, struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = optimizer->builder;
    for (uint32_t i = 0; i < function->parameters.count; i++)
        function->parameters.items[i]->scratch = 0;
    for (uint32_t i = 0; i < function->variables.count; i++)
        function->variables.items[i]->scratch = 0;
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    struct fold_state state = {.table = glspv_make_value_table(builder, body.count),
                               .body = body.items};
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        glspv_resolve_operands(builder, instruction);
        if (instruction->behavior == GLSPV_BEHAVIOR_CONTROL) {
            fold_control(&state, instruction);
        } else if (glspv_is_reachable(builder)) {
            glspv_id value = fold_instruction(&state.table, instruction);
            instruction->replacement = value == instruction->id ? 0 : value;
            state.has_changed |= value != instruction->id;
        }
    }
    glspv_end_rewrite(builder);
    return state.has_changed;
}
