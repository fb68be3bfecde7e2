#include "optimizer/copier.h"

// A value that a control instruction passes to a phi. The instruction's `scratch` is the index of
// its first one, or 0.
struct glspv_phi_input {
    glspv_id variable, value;
    uint32_t next;
};

glspv_id glspv_add_flag_variable(struct glspv_builder *builder)
{
    glspv_id flag = glspv_add_local_variable(builder, glspv_intern_bool_type(builder), 0);
    glspv_write_variable(builder, flag, glspv_intern_bool(builder, false));
    return flag;
}

void glspv_begin_unless(struct glspv_builder *builder, glspv_id flag)
{
    glspv_id is_set = glspv_read_variable(builder, flag);
    glspv_begin_if(builder,
                   glspv_emit_pure(builder, SpvOpLogicalNot, glspv_intern_bool_type(builder),
                                   GLSPV_OPS(is_set)),
                   0);
}

static glspv_id demote_phi(struct glspv_copier *copier, const struct glspv_instruction *phi)
{
    struct glspv_builder *builder = copier->builder;
    glspv_id variable = glspv_add_local_variable(builder, phi->type, 0);
    glspv_get_instruction(builder, variable)->decorations |= phi->decorations;
    // This store shows that no earlier value reaches the copy, which spares outer constructs a phi.
    glspv_write_variable(builder, variable, glspv_intern_zero(builder, phi->type));
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        struct glspv_instruction *source = glspv_get_instruction(builder, phi->operands[i + 1]);
        struct glspv_phi_input input = {variable, phi->operands[i], source->scratch};
        source->scratch = copier->phi_inputs.count;
        GLSPV_PUSH(builder->ctx, copier->phi_inputs, input);
    }
    return variable;
}

void glspv_demote_phis(struct glspv_copier *copier, uint32_t count)
{
    struct glspv_context *ctx = copier->builder->ctx;
    copier->phi_variables = GLSPV_NEW(ctx, glspv_id, count);
    GLSPV_PUSH(ctx, copier->phi_inputs, (struct glspv_phi_input){});
    for (uint32_t i = 0; i < count; i++)
        copier->instructions[i]->scratch = 0;
    for (uint32_t i = 0; i < count; i++)
        if (copier->instructions[i]->op == SpvOpPhi)
            copier->phi_variables[i] = demote_phi(copier, copier->instructions[i]);
}

static void open_required_guard(struct glspv_copier *copier)
{
    if (!copier->requires_guard)
        return;
    copier->requires_guard = false;
    copier->current.guard_count++;
    glspv_begin_unless(copier->builder, copier->exit_flag);
}

void glspv_close_guards(struct glspv_copier *copier)
{
    for (; copier->current.guard_count; copier->current.guard_count--)
        glspv_end_if(copier->builder);
    copier->requires_guard = false;
}

void glspv_copy_phi_inputs(struct glspv_copier *copier, const struct glspv_instruction *control)
{
    if (!copier->phi_variables || !control->is_edge)
        return;
    for (uint32_t i = control->scratch; i; i = copier->phi_inputs.items[i].next) {
        const struct glspv_phi_input *input = &copier->phi_inputs.items[i];
        open_required_guard(copier);
        glspv_write_variable(copier->builder, input->variable,
                             glspv_get_copied_id(copier->builder, input->value));
    }
}

static struct glspv_instruction *clone_with_operands(struct glspv_builder *builder,
                                                     const struct glspv_instruction *original)
{
    struct glspv_instruction *clone = glspv_clone_instruction(builder, original);
    for (uint32_t i = 0; i < clone->operand_count; i++)
        if (!glspv_is_literal(clone, i))
            clone->operands[i] = glspv_get_copied_id(builder, clone->operands[i]);
    return clone;
}

static void append_clone(struct glspv_builder *builder, const struct glspv_instruction *original)
{
    glspv_append_instruction(builder, clone_with_operands(builder, original));
}

static bool is_exit(const struct glspv_copier *copier, const struct glspv_instruction *jump)
{
    if (copier->returns_are_exits)
        return glspv_is_return(jump);
    return (jump->op == GLSPV_IR_BREAK && !copier->current.is_in_breakable) ||
           (jump->op == GLSPV_IR_CONTINUE && !copier->current.is_in_loop);
}

// Within a loop or a switch, an exit is a break out of each in turn.
static void copy_exit(struct glspv_copier *copier, const struct glspv_instruction *jump)
{
    struct glspv_builder *builder = copier->builder;
    if (jump->op == SpvOpReturnValue)
        glspv_write_variable(builder, copier->result,
                             glspv_get_copied_id(builder, jump->operands[0]));
    if (jump->op == GLSPV_IR_BREAK && copier->break_flag)
        glspv_write_variable(builder, copier->break_flag, glspv_intern_bool(builder, true));
    glspv_write_variable(builder, copier->exit_flag, glspv_intern_bool(builder, true));
    copier->current.has_exit = true;
    if (copier->current.is_in_breakable)
        glspv_emit_break(builder);
}

static void copy_opener(struct glspv_copier *copier, const struct glspv_instruction *opener)
{
    struct glspv_copied_construct outer = copier->current;
    GLSPV_PUSH(copier->builder->ctx, copier->outer, outer);
    copier->current = (struct glspv_copied_construct){
        .is_in_breakable = outer.is_in_breakable || opener->op != GLSPV_IR_IF,
        .is_in_loop = outer.is_in_loop || opener->op == GLSPV_IR_LOOP};
    append_clone(copier->builder, opener);
}

static void copy_closer(struct glspv_copier *copier, const struct glspv_instruction *closer)
{
    struct glspv_builder *builder = copier->builder;
    assert(copier->outer.count);
    struct glspv_copied_construct inner = copier->current,
                                  outer = copier->outer.items[--copier->outer.count];
    outer.has_exit |= inner.has_exit;
    if (inner.then_branch_exits && !inner.is_in_breakable && closer->is_edge) {
        outer.guard_count += inner.guard_count + 1; // what follows continues the else branch
        copier->current = outer;
        return;
    }
    glspv_close_guards(copier);
    append_clone(builder, closer);
    copier->current = outer;
    copier->requires_guard = inner.has_exit && !outer.is_in_breakable;
    if (inner.has_exit && outer.is_in_breakable && closer->op != GLSPV_IR_END_IF) {
        glspv_begin_if(builder, glspv_read_variable(builder, copier->exit_flag), 0);
        glspv_emit_break(builder);
        glspv_end_if(builder);
    }
}

static void copy_control(struct glspv_copier *copier, const struct glspv_instruction *control)
{
    glspv_copy_phi_inputs(copier, control);
    if (glspv_closes_construct(control)) {
        copy_closer(copier, control);
    } else if (glspv_is_marker(control) && !glspv_opens_construct(control)) {
        glspv_close_guards(copier);
        copier->current.then_branch_exits =
            control->op == GLSPV_IR_ELSE && copier->current.has_exit && !control->is_edge;
        append_clone(copier->builder, control);
    } else {
        open_required_guard(copier);
        if (glspv_opens_construct(control))
            copy_opener(copier, control);
        else if (is_exit(copier, control))
            copy_exit(copier, control);
        else
            append_clone(copier->builder, control);
    }
}

void glspv_copy_instructions(struct glspv_copier *copier, uint32_t first, uint32_t end)
{
    struct glspv_builder *builder = copier->builder;
    for (uint32_t i = first; i < end; i++) {
        struct glspv_instruction *original = copier->instructions[i];
        if (original->behavior == GLSPV_BEHAVIOR_CONTROL) {
            builder->state.loc = original->loc;
            copy_control(copier, original);
            continue;
        }
        open_required_guard(copier);
        if (original->op == SpvOpPhi) {
            original->scratch = glspv_read_variable(builder, copier->phi_variables[i]);
            continue;
        }
        struct glspv_instruction *clone = clone_with_operands(builder, original);
        if (clone->op == SpvOpFunctionCall && copier->append_call) {
            glspv_id result = copier->append_call(copier->user_data, clone);
            original->scratch = result;
        } else {
            original->scratch = clone->id;
            glspv_append_instruction(builder, clone);
        }
    }
}
