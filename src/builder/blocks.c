// Lowers a body's markers and jumps to SPIR-V's labels, merge instructions and branches.
//
// Each control instruction is replaced by the label of the block that it ends, which is what a phi
// that names it needs. The blocks are those that glslang makes, unless `merges_blocks` is set.
#include "builder/internal.h"

// A construct that is being lowered.
struct construct {
    struct glspv_instruction *opener;
    struct glspv_instruction *header, *merge, *continue_target; // labels
    struct glspv_instruction *else_label;                       // null if that block is omitted
    struct glspv_instruction *break_target;                     // of this or an outer construct
    struct glspv_operands switch_operands;
    uint32_t switch_index; // of the slot that is reserved for OpSwitch
    uint32_t label_count;
    bool has_loop_merge;
};

struct lowering {
    struct glspv_builder *builder;
    struct glspv_instruction *const *next, *const *end; // in the old body
    struct glspv_instruction *label;                    // of the current block; null once it ends
    bool is_merge_block;
    GLSPV_LIST(struct construct) constructs;
    glspv_instruction_list phis;
};

static struct glspv_instruction *create_label(struct lowering *lowering)
{
    struct glspv_instruction *label = glspv_create_local_inline(
        lowering->builder, GLSPV_BEHAVIOR_CONTROL, SpvOpLabel, 0, GLSPV_NO_OPS);
    label->has_result = true;
    return label;
}

static void append_lowered(struct lowering *lowering, struct glspv_instruction *instruction)
{
    GLSPV_PUSH(lowering->builder->ctx, lowering->builder->current.body, instruction);
}

static void emit_lowered(struct lowering *lowering, uint32_t op, struct glspv_operands operands)
{
    append_lowered(lowering,
                   glspv_create_local(lowering->builder, GLSPV_BEHAVIOR_CONTROL, op, 0, operands));
}

static void begin_block(struct lowering *lowering, struct glspv_instruction *label)
{
    append_lowered(lowering, label);
    lowering->label = label;
    lowering->is_merge_block = false;
}

static void end_block(struct lowering *lowering, uint32_t op, struct glspv_operands operands)
{
    emit_lowered(lowering, op, operands);
    lowering->label = nullptr;
}

// A block that is still open where execution can't reach is an empty merge block.
static void branch_to(struct lowering *lowering, const struct glspv_instruction *control,
                      const struct glspv_instruction *target)
{
    if (control->is_edge)
        end_block(lowering, SpvOpBranch, GLSPV_OPS(target->id));
    else if (lowering->label)
        end_block(lowering, SpvOpUnreachable, GLSPV_NO_OPS);
}

static struct construct *push_construct(struct lowering *lowering, struct glspv_instruction *opener)
{
    struct construct construct =
        lowering->constructs.count ? GLSPV_LAST(lowering->constructs) : (struct construct){};
    construct = (struct construct){.opener = opener,
                                   .header = lowering->label,
                                   .merge = create_label(lowering),
                                   .continue_target = construct.continue_target,
                                   .break_target = construct.break_target};
    if (opener->op != GLSPV_IR_IF)
        construct.break_target = construct.merge;
    GLSPV_PUSH(lowering->builder->ctx, lowering->constructs, construct);
    return &GLSPV_LAST(lowering->constructs);
}

static void pop_construct(struct lowering *lowering)
{
    begin_block(lowering, lowering->constructs.items[--lowering->constructs.count].merge);
    lowering->is_merge_block = true;
}

static void emit_selection_merge(struct lowering *lowering, const struct construct *construct)
{
    emit_lowered(lowering, SpvOpSelectionMerge,
                 GLSPV_OPS(construct->merge->id, GLSPV_LITERAL(construct->opener->operands[1])));
}

// An empty branch has no block: the header goes straight to the merge.
static void lower_if(struct lowering *lowering, struct glspv_instruction *opener)
{
    struct glspv_instruction *const *body = lowering->builder->current.function->body.items;
    struct construct *construct = push_construct(lowering, opener);
    bool has_else = body[opener->next_marker + 1]->op != GLSPV_IR_END_IF;
    bool has_then =
        !has_else || !lowering->builder->merges_blocks || (*lowering->next)->op != GLSPV_IR_ELSE;
    struct glspv_instruction *then_label = has_then ? create_label(lowering) : construct->merge;
    construct->else_label = has_else ? create_label(lowering) : nullptr;
    emit_selection_merge(lowering, construct);
    end_block(lowering, SpvOpBranchConditional,
              GLSPV_OPS(opener->operands[0], then_label->id,
                        (has_else ? construct->else_label : construct->merge)->id));
    if (has_then)
        begin_block(lowering, then_label);
}

static void end_branch(struct lowering *lowering, const struct construct *construct,
                       struct glspv_instruction *marker)
{
    if (marker->is_edge && !lowering->label)
        marker->replacement = construct->header->id;
    else
        branch_to(lowering, marker, construct->merge);
}

static void emit_loop_merge(struct lowering *lowering, struct construct *loop)
{
    struct glspv_operands operands = GLSPV_OPS(loop->merge->id, loop->continue_target->id);
    glspv_push_instruction_operands(lowering->builder, &operands, loop->opener, 0);
    emit_lowered(lowering, SpvOpLoopMerge, operands);
    loop->has_loop_merge = true;
}

static void append_phi(struct lowering *lowering, struct glspv_instruction *phi)
{
    GLSPV_PUSH(lowering->builder->ctx, lowering->phis, phi);
    append_lowered(lowering, phi);
}

// The loop's test is in its header if it has no code, or if it is one block and blocks are merged.
static void lower_loop(struct lowering *lowering, struct glspv_instruction *opener)
{
    struct construct *loop = push_construct(lowering, opener);
    loop->header = create_label(lowering);
    loop->continue_target = create_label(lowering);
    branch_to(lowering, opener, loop->header);
    begin_block(lowering, loop->header);
    while ((*lowering->next)->op == SpvOpPhi)
        append_phi(lowering, *lowering->next++);
    struct glspv_instruction *const *control = lowering->next;
    while (lowering->builder->merges_blocks && (*control)->behavior != GLSPV_BEHAVIOR_CONTROL)
        control++;
    if ((*control)->op == GLSPV_IR_LOOP_TEST)
        return;
    struct glspv_instruction *test = create_label(lowering);
    emit_loop_merge(lowering, loop);
    branch_to(lowering, opener, test);
    begin_block(lowering, test);
}

// Goes to `target` if the marker's condition is true or absent, and otherwise leaves the loop.
static void branch_or_leave(struct lowering *lowering, const struct construct *loop,
                            const struct glspv_instruction *marker,
                            const struct glspv_instruction *target)
{
    if (marker->operand_count)
        end_block(lowering, SpvOpBranchConditional,
                  GLSPV_OPS(marker->operands[0], target->id, loop->merge->id));
    else
        end_block(lowering, SpvOpBranch, GLSPV_OPS(target->id));
}

static void lower_loop_test(struct lowering *lowering, struct construct *loop,
                            const struct glspv_instruction *marker)
{
    if (!marker->is_edge || (loop->has_loop_merge && !marker->operand_count))
        return;
    struct glspv_instruction *body = create_label(lowering);
    if (!loop->has_loop_merge)
        emit_loop_merge(lowering, loop);
    branch_or_leave(lowering, loop, marker, body);
    begin_block(lowering, body);
}

// The last block of the body can be the continue target, unless it is a merge block already.
static void lower_continuing(struct lowering *lowering, const struct construct *loop,
                             const struct glspv_instruction *marker)
{
    if (lowering->builder->merges_blocks && marker->is_edge && !lowering->is_merge_block &&
        !(loop->opener->jumps & GLSPV_JUMPS_CONTINUE)) {
        loop->continue_target->replacement = lowering->label->id;
        return;
    }
    branch_to(lowering, marker, loop->continue_target);
    begin_block(lowering, loop->continue_target);
}

static void lower_switch(struct lowering *lowering, struct glspv_instruction *opener)
{
    struct construct *construct = push_construct(lowering, opener);
    emit_selection_merge(lowering, construct);
    glspv_push_operands(lowering->builder, &construct->switch_operands,
                        GLSPV_OPS(opener->operands[0], construct->merge->id));
    construct->switch_index = lowering->builder->current.body.count;
    append_lowered(lowering, nullptr);
    lowering->label = nullptr;
}

static void lower_case(struct lowering *lowering, struct construct *construct,
                       const struct glspv_instruction *marker)
{
    struct glspv_builder *builder = lowering->builder;
    struct glspv_instruction *label = create_label(lowering);
    branch_to(lowering, marker, label);
    begin_block(lowering, label);
    if (marker->operands[0])
        construct->switch_operands.items[1] = label->id;
    for (uint32_t i = 1; i < marker->operand_count; i++) {
        glspv_check_spirv_limit(builder, ++construct->label_count, 16383, "cases in a switch");
        glspv_push_instruction_operands(builder, &construct->switch_operands,
                                        glspv_get_instruction(builder, marker->operands[i]), 0);
        glspv_push_operand(builder, &construct->switch_operands, label->id);
    }
}

static void lower_within_construct(struct lowering *lowering, struct glspv_instruction *control)
{
    assert(lowering->constructs.count);
    struct construct *top = &GLSPV_LAST(lowering->constructs);
    switch (control->op) {
    case GLSPV_IR_ELSE:
        end_branch(lowering, top, control);
        if (top->else_label)
            begin_block(lowering, top->else_label);
        break;
    case GLSPV_IR_END_IF:
        end_branch(lowering, top, control);
        break;
    case GLSPV_IR_LOOP_TEST:
        lower_loop_test(lowering, top, control);
        break;
    case GLSPV_IR_CONTINUING:
        lower_continuing(lowering, top, control);
        break;
    case GLSPV_IR_END_LOOP: // a loop has a back edge even if it is unreachable
        branch_or_leave(lowering, top, control, top->header);
        break;
    case GLSPV_IR_CASE:
        lower_case(lowering, top, control);
        break;
    case GLSPV_IR_END_SWITCH:
        branch_to(lowering, control, top->merge);
        lowering->builder->current.body.items[top->switch_index] = glspv_create_local(
            lowering->builder, GLSPV_BEHAVIOR_CONTROL, SpvOpSwitch, 0, top->switch_operands);
        break;
    default:
        branch_to(lowering, control,
                  control->op == GLSPV_IR_BREAK ? top->break_target : top->continue_target);
    }
    if (glspv_closes_construct(control))
        pop_construct(lowering);
}

static void lower_control(struct lowering *lowering, struct glspv_instruction *control)
{
    if (control->op < GLSPV_IR_IF) { // a terminator
        append_lowered(lowering, control);
        lowering->label = nullptr;
        return;
    }
    lowering->builder->state.loc = control->loc;
    control->replacement = lowering->label ? lowering->label->id : 0;
    if (control->op == GLSPV_IR_IF)
        lower_if(lowering, control);
    else if (control->op == GLSPV_IR_LOOP)
        lower_loop(lowering, control);
    else if (control->op == GLSPV_IR_SWITCH)
        lower_switch(lowering, control);
    else
        lower_within_construct(lowering, control);
}

// A phi with one value only carries it out of its scope, which SPIR-V doesn't require. Replacing
// one phi can leave another with one value; a phi that remains after the last round is still valid.
static void replace_trivial_phis(const struct lowering *lowering)
{
    enum { MAX_ROUNDS = 4 };
    bool has_changed = true;
    for (int round = 0; has_changed && round < MAX_ROUNDS; round++) {
        has_changed = false;
        for (uint32_t i = 0; i < lowering->phis.count; i++) {
            struct glspv_instruction *phi = lowering->phis.items[i];
            if (!phi->replacement) {
                phi->replacement = glspv_get_unique_phi_value(lowering->builder, phi);
                has_changed |= phi->replacement != 0;
            }
        }
    }
}

void glspv_lower_to_blocks(struct glspv_builder *builder, struct glspv_spirv_function *function)
{
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    struct lowering lowering = {
        .builder = builder, .next = body.items, .end = body.items + body.count};
    begin_block(&lowering, create_label(&lowering));
    for (uint32_t i = 0; i < function->variables.count; i++)
        append_lowered(&lowering, function->variables.items[i]);
    while (lowering.next < lowering.end) {
        struct glspv_instruction *instruction = *lowering.next++;
        if (instruction->behavior == GLSPV_BEHAVIOR_CONTROL)
            lower_control(&lowering, instruction);
        else if (instruction->op == SpvOpPhi)
            append_phi(&lowering, instruction);
        else
            append_lowered(&lowering, instruction);
    }
    if (lowering.label)
        end_block(&lowering, SpvOpUnreachable, GLSPV_NO_OPS);
    replace_trivial_phis(&lowering);
    glspv_end_rewrite(builder);
}
