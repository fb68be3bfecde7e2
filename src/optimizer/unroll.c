// Unrolls a loop whose trip count is a constant, if it has the Unroll hint or runs at most once.
//
// Only the outermost such loops are unrolled in one run, since the count of an inner loop may
// depend on the outer counter.
#include "optimizer/copier.h"

enum {
    // Instructions in the copies of one loop, and in those of the whole module.
    MAX_LOOP_SIZE = 1 << 14,
    MAX_MODULE_SIZE = 1 << 18,
    MAX_GUARD_DEPTH = 256, // the code after a `break` is nested in a guard

    // Of the expressions that decide the trip count.
    MAX_COUNTER_COUNT = 4,
    MAX_OPERATION_COUNT = 32,
};

struct loop {
    struct glspv_builder *builder;
    struct glspv_instruction *const *instructions; // from GLSPV_IR_LOOP on
    uint32_t test, continuing, end;                // the indices of the other markers

    const struct glspv_instruction *counters[MAX_COUNTER_COUNT]; // phis of the header
    glspv_id counter_values[MAX_COUNTER_COUNT];
    uint32_t counter_count, operation_count;

    uint32_t trip_count;
    bool exits_at_test;
};

static uint32_t find_counter(const struct loop *loop, const struct glspv_instruction *phi)
{
    uint32_t index = 0;
    while (index < loop->counter_count && loop->counters[index] != phi)
        index++;
    return index;
}

// Returns true if `id` is computed from constants and from counters that are themselves.
static bool collect_counters(struct loop *loop, glspv_id id)
{
    const struct glspv_instruction *value = glspv_get_instruction(loop->builder, id);
    if (!value->is_local || find_counter(loop, value) < loop->counter_count)
        return true;
    if (++loop->operation_count > MAX_OPERATION_COUNT)
        return false;
    if (value->op == SpvOpPhi && value->operands[1] == loop->instructions[0]->id) {
        if (loop->counter_count == MAX_COUNTER_COUNT ||
            !glspv_is_constant_id(loop->builder, value->operands[0]))
            return false;
        loop->counter_values[loop->counter_count] = value->operands[0];
        loop->counters[loop->counter_count++] = value;
        return collect_counters(loop, value->operands[2]);
    }
    if (value->op == SpvOpPhi)
        return value->operand_count == 2 && collect_counters(loop, value->operands[0]);
    return glspv_is_foldable_opcode(value->op) && value->operand_count <= 2 &&
           collect_counters(loop, value->operands[0]) &&
           (value->operand_count == 1 || collect_counters(loop, value->operands[1]));
}

// Returns the constant that `id` is in the current iteration, or 0.
static glspv_id evaluate_value(const struct loop *loop, glspv_id id)
{
    const struct glspv_instruction *value = glspv_get_instruction(loop->builder, id);
    if (!value->is_local)
        return id;
    if (value->op == SpvOpPhi)
        return value->operand_count == 2 ? evaluate_value(loop, value->operands[0])
                                         : loop->counter_values[find_counter(loop, value)];
    glspv_id left = evaluate_value(loop, value->operands[0]);
    glspv_id right = value->operand_count == 2 ? evaluate_value(loop, value->operands[1]) : 0;
    if (!left || (value->operand_count == 2 && !right))
        return 0;
    return glspv_fold_constants(loop->builder, value->op, value->type, left, right);
}

// Returns the opcode of the condition's value: OpConstantTrue, OpConstantFalse or another.
static uint32_t evaluate_condition(const struct loop *loop, uint32_t marker_index)
{
    const struct glspv_instruction *marker = loop->instructions[marker_index];
    return marker->operand_count
               ? glspv_get_opcode(loop->builder, evaluate_value(loop, marker->operands[0]))
               : SpvOpConstantTrue;
}

static void advance_counters(struct loop *loop)
{
    glspv_id next_values[MAX_COUNTER_COUNT] = {};
    for (uint32_t i = 0; i < loop->counter_count; i++)
        next_values[i] = evaluate_value(loop, loop->counters[i]->operands[2]);
    memcpy(loop->counter_values, next_values, sizeof next_values);
}

// Returns true if the loop is known to end within `max_trip_count` iterations.
static bool count_iterations(struct loop *loop, uint32_t max_trip_count)
{
    const struct glspv_instruction *test = loop->instructions[loop->test],
                                   *end = loop->instructions[loop->end];
    if (!end->is_edge || !(test->operand_count || end->operand_count) ||
        (test->operand_count && !collect_counters(loop, test->operands[0])) ||
        (end->operand_count && !collect_counters(loop, end->operands[0])))
        return false;
    for (;; advance_counters(loop)) {
        uint32_t condition = evaluate_condition(loop, loop->test);
        loop->exits_at_test = condition == SpvOpConstantFalse;
        if (condition != SpvOpConstantTrue || loop->trip_count++ == max_trip_count)
            return loop->exits_at_test;
        condition = evaluate_condition(loop, loop->end);
        if (condition != SpvOpConstantTrue)
            return condition == SpvOpConstantFalse;
    }
}

// Each jump can add a guard for every construct around it.
static uint32_t count_guards_per_iteration(const struct loop *loop)
{
    uint32_t guard_count = 1, depth = 0;
    for (uint32_t i = loop->test; i < loop->continuing; i++) {
        const struct glspv_instruction *instruction = loop->instructions[i];
        depth += glspv_opens_construct(instruction) - glspv_closes_construct(instruction);
        if (instruction->op == GLSPV_IR_BREAK || instruction->op == GLSPV_IR_CONTINUE)
            guard_count += depth;
    }
    return guard_count;
}

static bool should_unroll(struct glspv_optimizer *optimizer, struct loop *loop)
{
    const struct glspv_instruction *opener = loop->instructions[0];
    bool has_hint = opener->operands[0] & SpvLoopControlUnrollMask && !optimizer->prefers_size;
    if (opener->operands[0] & SpvLoopControlDontUnrollMask || (!has_hint && opener->jumps))
        return false;
    uint32_t remaining_size = MAX_MODULE_SIZE - optimizer->unrolled_size;
    uint32_t max_trip_count =
        has_hint ? (remaining_size < MAX_LOOP_SIZE ? remaining_size : MAX_LOOP_SIZE) / loop->end
                 : 1;
    if (opener->jumps) {
        uint32_t max_guarded_count = MAX_GUARD_DEPTH / count_guards_per_iteration(loop);
        if (max_guarded_count < max_trip_count &&
            (!max_guarded_count || opener->jumps & GLSPV_JUMPS_BREAK))
            max_trip_count = max_guarded_count;
    }
    bool has_count = count_iterations(loop, max_trip_count);
    // Counting is charged too, so that many long loops can't make it quadratic.
    if (has_hint && loop->trip_count)
        optimizer->unrolled_size += (loop->trip_count - !has_count) * (has_count ? loop->end : 1);
    return has_count;
}

// With `continue`, the guards of the body end with it, and a `break` needs one of its own. Returns
// the number of those that it leaves open.
static uint32_t copy_iteration(struct glspv_copier *copier, const struct loop *loop)
{
    struct glspv_builder *builder = loop->builder;
    bool has_continue = loop->instructions[0]->jumps & GLSPV_JUMPS_CONTINUE;
    glspv_copy_instructions(copier, 1, loop->test);
    if (has_continue)
        copier->exit_flag = glspv_add_flag_variable(builder);
    glspv_copy_instructions(copier, loop->test + 1, loop->continuing);
    glspv_copy_phi_inputs(copier, loop->instructions[loop->continuing]);
    if (has_continue)
        glspv_close_guards(copier);
    if (copier->break_flag)
        glspv_begin_unless(builder, copier->break_flag);
    glspv_copy_instructions(copier, loop->continuing + 1, loop->end);
    glspv_copy_phi_inputs(copier, loop->instructions[loop->end]);
    return copier->break_flag != 0;
}

// Returns the number of instructions that the copies replace: the loop and the phis after it.
static uint32_t unroll_loop(const struct loop *loop)
{
    struct glspv_builder *builder = loop->builder;
    uint8_t jumps = loop->instructions[0]->jumps;
    uint32_t count = loop->end + 1, break_guard_count = 0;
    while (loop->instructions[count]->op == SpvOpPhi)
        count++;
    struct glspv_copier copier = {.builder = builder, .instructions = loop->instructions};
    builder->state.loc = loop->instructions[0]->loc;
    glspv_demote_phis(&copier, count);
    if (jumps & GLSPV_JUMPS_BREAK)
        *(jumps & GLSPV_JUMPS_CONTINUE ? &copier.break_flag : &copier.exit_flag) =
            glspv_add_flag_variable(builder);
    glspv_copy_phi_inputs(&copier, loop->instructions[0]);
    for (uint32_t i = 0; i < loop->trip_count; i++)
        break_guard_count += copy_iteration(&copier, loop);
    if (loop->exits_at_test) {
        glspv_copy_instructions(&copier, 1, loop->test);
        glspv_copy_phi_inputs(&copier, loop->instructions[loop->test]);
    }
    copier.current.guard_count += break_guard_count;
    glspv_close_guards(&copier);
    glspv_copy_instructions(&copier, loop->end + 1, count);
    for (uint32_t i = loop->end + 1; i < count; i++)
        loop->instructions[i]->replacement = loop->instructions[i]->scratch;
    return count;
}

static struct loop describe_loop(struct glspv_builder *builder, const glspv_instruction_list *body,
                                 uint32_t start)
{
    uint32_t test = body->items[start]->next_marker, continuing = body->items[test]->next_marker;
    return (struct loop){.builder = builder,
                         .instructions = body->items + start,
                         .test = test - start,
                         .continuing = continuing - start,
                         .end = body->items[continuing]->next_marker - start};
}

// The copies use the values from outside their loop unchanged.
static void map_to_themselves(const glspv_instruction_list *values)
{
    for (uint32_t i = 0; i < values->count; i++)
        values->items[i]->scratch = values->items[i]->id;
}

bool glspv_unroll_loops(struct glspv_optimizer *optimizer, struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = optimizer->builder;
    if (!function->max_depth || function->max_depth + MAX_GUARD_DEPTH > GLSPV_MAX_NESTING_DEPTH)
        return false;
    GLSPV_LIST(struct loop) loops = {};
    for (uint32_t i = 0; i < function->body.count; i++) {
        if (function->body.items[i]->op != GLSPV_IR_LOOP)
            continue;
        struct loop loop = describe_loop(builder, &function->body, i);
        if (should_unroll(optimizer, &loop)) {
            GLSPV_PUSH(builder->ctx, loops, loop);
            i += loop.end;
        }
    }
    if (!loops.count)
        return false;
    map_to_themselves(&function->parameters);
    map_to_themselves(&function->variables);
    map_to_themselves(&function->body);
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    for (uint32_t i = 0, next_loop = 0; i < body.count;) {
        if (next_loop < loops.count && loops.items[next_loop].instructions == body.items + i) {
            i += unroll_loop(&loops.items[next_loop++]);
            continue;
        }
        glspv_resolve_operands(builder, body.items[i]);
        glspv_append_instruction(builder, body.items[i++]);
    }
    glspv_end_rewrite(builder);
    return true;
}
