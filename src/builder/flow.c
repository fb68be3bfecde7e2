// Structured control flow: the conditional stack, and which code is reachable.
//
// All control instructions pass through glspv_append_control(), whether they are new or a pass
// keeps them. A construct that begins in unreachable code is dropped whole.
#include "builder/internal.h"

static struct glspv_conditional *get_innermost(const struct glspv_builder *builder)
{
    assert(builder->current.conditionals.count);
    return &GLSPV_LAST(builder->current.conditionals);
}

static void open_construct(struct glspv_builder *builder, struct glspv_instruction *opener)
{
    struct glspv_open_function *current = &builder->current;
    uint32_t depth = current->conditionals.count + 1;
    glspv_check_spirv_limit(builder, depth, GLSPV_MAX_NESTING_DEPTH,
                            "levels of nested control flow");
    if (depth > current->function->max_depth)
        current->function->max_depth = depth;
    current->function->has_loop_or_switch |= opener->op != GLSPV_IR_IF;
    struct glspv_conditional outer =
        depth > 1 ? *get_innermost(builder) : (struct glspv_conditional){};
    struct glspv_conditional entry = {
        .opener = current->is_reachable ? opener : nullptr,
        .last_marker = opener,
        .start = current->body.count,
        .break_depth = opener->op == GLSPV_IR_IF ? outer.break_depth : depth,
        .loop_depth = opener->op == GLSPV_IR_LOOP ? depth : outer.loop_depth,
    };
    GLSPV_PUSH(builder->ctx, current->conditionals, entry);
    opener->jumps = 0;
    if (current->is_reachable)
        GLSPV_PUSH(builder->ctx, current->body, opener);
    current->is_reachable &= opener->op != GLSPV_IR_SWITCH;
}

// The back edge exists in SPIR-V even if it is never taken. Each phi then receives itself.
static void resolve_back_edge(struct glspv_builder *builder, const struct glspv_conditional *loop,
                              const struct glspv_instruction *end)
{
    bool is_taken =
        end->is_edge &&
        (!end->operand_count || glspv_get_opcode(builder, end->operands[0]) != SpvOpConstantFalse);
    for (uint32_t i = loop->start + 1; builder->current.body.items[i]->op == SpvOpPhi; i++) {
        struct glspv_instruction *phi = builder->current.body.items[i];
        assert(phi->operand_count == 4);
        phi->operands[2] = is_taken ? glspv_resolve_id(builder, phi->operands[2]) : phi->id;
    }
}

// Returns whether the code after a marker of a reachable construct is reachable.
static bool pass_marker(struct glspv_builder *builder, struct glspv_conditional *top,
                        const struct glspv_instruction *marker)
{
    bool is_reached = marker->is_edge;
    switch (marker->op) {
    case GLSPV_IR_ELSE:
        top->reaches_merge = is_reached;
        return true;
    case GLSPV_IR_LOOP_TEST:
        top->reaches_merge |= marker->operand_count;
        return is_reached;
    case GLSPV_IR_CONTINUING:
        return is_reached || top->reaches_continuing;
    case GLSPV_IR_CASE:
        top->has_else_or_default |= marker->operands[0];
        return true;
    case GLSPV_IR_END_LOOP:
        resolve_back_edge(builder, top, marker);
        return top->reaches_merge || marker->operand_count;
    default:
        return top->reaches_merge || is_reached || !top->has_else_or_default;
    }
}

static void append_marker(struct glspv_builder *builder, struct glspv_instruction *marker)
{
    struct glspv_conditional *top = get_innermost(builder);
    top->has_else_or_default |= marker->op == GLSPV_IR_ELSE;
    if (!marker->is_edge && marker->op != GLSPV_IR_CASE)
        marker->operand_count = 0; // its condition has been dropped
    if (top->opener) {
        top->last_marker->next_marker = builder->current.body.count;
        top->last_marker = marker;
        GLSPV_PUSH(builder->ctx, builder->current.body, marker);
        builder->current.is_reachable = pass_marker(builder, top, marker);
    }
    builder->current.conditionals.count -= glspv_closes_construct(marker);
}

static void append_jump(struct glspv_builder *builder, struct glspv_instruction *jump)
{
    struct glspv_open_function *current = &builder->current;
    if (jump->op == GLSPV_IR_BREAK) {
        assert(get_innermost(builder)->break_depth);
        struct glspv_conditional *target =
            &current->conditionals.items[get_innermost(builder)->break_depth - 1];
        target->reaches_merge = true;
        target->opener->jumps |=
            GLSPV_JUMPS_BREAK | (target == get_innermost(builder) ? 0 : GLSPV_JUMPS_NESTED_BREAK);
    } else if (jump->op == GLSPV_IR_CONTINUE) {
        assert(get_innermost(builder)->loop_depth);
        struct glspv_conditional *target =
            &current->conditionals.items[get_innermost(builder)->loop_depth - 1];
        target->reaches_continuing = true;
        target->opener->jumps |= GLSPV_JUMPS_CONTINUE;
    } else if (glspv_is_return(jump)) {
        current->function->return_count++;
    } else {
        current->function->ends_invocation = true;
    }
    GLSPV_PUSH(builder->ctx, current->body, jump);
    current->is_reachable = false;
}

void glspv_append_control(struct glspv_builder *builder, struct glspv_instruction *control)
{
    control->is_edge = glspv_is_reachable(builder);
    if (glspv_opens_construct(control))
        open_construct(builder, control);
    else if (glspv_is_marker(control))
        append_marker(builder, control);
    else if (control->is_edge)
        append_jump(builder, control);
    builder->current.block_start = builder->instructions.count;
    builder->current.position.loc = nullptr;
}

void glspv_flatten_if(struct glspv_builder *builder)
{
    glspv_instruction_list *body = &builder->current.body;
    uint32_t count = get_innermost(builder)->start;
    for (uint32_t i = count; i < body->count; i++)
        if (!glspv_is_marker(body->items[i]))
            body->items[count++] = body->items[i];
    body->count = count;
    builder->current.conditionals.count--;
}

// Emits a control instruction that stands for code of the source.
static void emit_control(struct glspv_builder *builder, uint32_t op, struct glspv_operands operands)
{
    glspv_emit_local(builder, GLSPV_BEHAVIOR_CONTROL, op, 0, operands);
}

// Emits one that only ends a block, and so has no source position.
static struct glspv_instruction *emit_marker(struct glspv_builder *builder, uint32_t op,
                                             struct glspv_operands operands)
{
    struct glspv_instruction *marker =
        glspv_create_local(builder, GLSPV_BEHAVIOR_CONTROL, op, 0, operands);
    glspv_append_control(builder, marker);
    return marker;
}

void glspv_emit_terminator(struct glspv_builder *builder, uint32_t op,
                           struct glspv_operands operands)
{
    emit_control(builder, op, operands);
}

void glspv_begin_if(struct glspv_builder *builder, glspv_id condition, uint32_t control)
{
    emit_control(builder, GLSPV_IR_IF, GLSPV_OPS(condition, GLSPV_LITERAL(control)));
}

void glspv_begin_else(struct glspv_builder *builder)
{
    assert(!get_innermost(builder)->has_else_or_default);
    emit_marker(builder, GLSPV_IR_ELSE, GLSPV_NO_OPS);
}

void glspv_end_if(struct glspv_builder *builder)
{
    if (!get_innermost(builder)->has_else_or_default)
        glspv_begin_else(builder);
    emit_marker(builder, GLSPV_IR_END_IF, GLSPV_NO_OPS);
}

glspv_id glspv_end_if_with_value(struct glspv_builder *builder, glspv_id then_value,
                                 glspv_id else_value)
{
    if (!get_innermost(builder)->has_else_or_default)
        glspv_begin_else(builder);
    const struct glspv_instruction *then_end = get_innermost(builder)->last_marker;
    const struct glspv_instruction *else_end = emit_marker(builder, GLSPV_IR_END_IF, GLSPV_NO_OPS);
    glspv_operand buffer[4];
    struct glspv_operands operands = {buffer, 0, GLSPV_COUNT(buffer)};
    if (then_end->is_edge)
        glspv_push_operands(builder, &operands, GLSPV_OPS(then_value, then_end->id));
    if (else_end->is_edge)
        glspv_push_operands(builder, &operands, GLSPV_OPS(else_value, else_end->id));
    return glspv_emit_phi(builder, glspv_get_type_id(builder, then_value), operands,
                          glspv_get_instruction(builder, then_value)->decorations &
                              glspv_get_instruction(builder, else_value)->decorations)
        ->id;
}

void glspv_begin_loop(struct glspv_builder *builder, struct glspv_operands control)
{
    emit_control(builder, GLSPV_IR_LOOP, control);
}

static void emit_loop_condition(struct glspv_builder *builder, uint32_t op, glspv_id condition)
{
    uint64_t is_true = 0;
    if (!condition || (glspv_get_constant_bits(builder, condition, &is_true) && is_true))
        emit_marker(builder, op, GLSPV_NO_OPS);
    else
        emit_control(builder, op, GLSPV_OPS(condition));
}

void glspv_begin_loop_body(struct glspv_builder *builder, glspv_id condition)
{
    emit_loop_condition(builder, GLSPV_IR_LOOP_TEST, condition);
}

void glspv_begin_continuing(struct glspv_builder *builder)
{
    emit_marker(builder, GLSPV_IR_CONTINUING, GLSPV_NO_OPS);
}

void glspv_end_loop(struct glspv_builder *builder, glspv_id condition)
{
    emit_loop_condition(builder, GLSPV_IR_END_LOOP, condition);
}

void glspv_begin_switch(struct glspv_builder *builder, glspv_id selector, uint32_t control)
{
    emit_control(builder, GLSPV_IR_SWITCH, GLSPV_OPS(selector, GLSPV_LITERAL(control)));
}

void glspv_begin_case(struct glspv_builder *builder, bool is_default, struct glspv_operands labels)
{
    struct glspv_operands operands = GLSPV_OPS(GLSPV_LITERAL(is_default));
    glspv_push_operands(builder, &operands, labels);
    emit_marker(builder, GLSPV_IR_CASE, operands);
}

void glspv_end_switch(struct glspv_builder *builder)
{
    emit_marker(builder, GLSPV_IR_END_SWITCH, GLSPV_NO_OPS);
}

void glspv_emit_break(struct glspv_builder *builder)
{
    emit_control(builder, GLSPV_IR_BREAK, GLSPV_NO_OPS);
}

void glspv_emit_continue(struct glspv_builder *builder)
{
    emit_control(builder, GLSPV_IR_CONTINUE, GLSPV_NO_OPS);
}
