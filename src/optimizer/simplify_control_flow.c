// Converts an `if` that only chooses between a few cheap values to OpSelect:
//
//     if (c) x = a + 1; else x = b;   ->   x = c ? a + 1 : b, with both sides evaluated
#include "optimizer/passes.h"

enum { MAX_SPECULATED_COUNT = 4, MAX_SELECT_COUNT = 4 }; // for each branch, and for the `if`

// Returns true if running the instruction when the source wouldn't is harmless and cheap. An
// integer division may trap, a float may not fit an integer, and a descriptor may be unbound.
static bool can_speculate(const struct glspv_builder *builder,
                          const struct glspv_instruction *instruction)
{
    static const uint16_t ranges[][2] = {
        {SpvOpVectorShuffle, SpvOpCompositeInsert},
        {SpvOpConvertSToF, SpvOpFConvert},
        {SpvOpBitcast, SpvOpFMul},
        {SpvOpFDiv, SpvOpFDiv},
        {SpvOpVectorTimesScalar, SpvOpVectorTimesScalar},
        {SpvOpAny, SpvOpFUnordGreaterThanEqual},
        {SpvOpShiftRightLogical, SpvOpNot},
    };
    if (instruction->behavior != GLSPV_BEHAVIOR_PURE)
        return false;
    if (instruction->op == SpvOpLoad)
        return glspv_get_opcode(builder, instruction->operands[0]) == SpvOpVariable &&
               glspv_get_pointer_storage(builder, instruction->operands[0]) == SpvStorageClassInput;
    for (size_t i = 0; i < GLSPV_COUNT(ranges); i++)
        if (instruction->op >= ranges[i][0] && instruction->op <= ranges[i][1])
            return glspv_is_scalar_or_vector_id(builder, instruction->type);
    return false;
}

static bool is_cheap_branch(const struct glspv_builder *builder, uint32_t first, uint32_t end)
{
    if (end - first > MAX_SPECULATED_COUNT)
        return false;
    for (uint32_t i = first; i < end; i++)
        if (!can_speculate(builder, builder->current.body.items[i]))
            return false;
    return true;
}

// Returns the number of phis from `phis` on if all can be selections, and otherwise 0. A narrow
// number may have only a capability for storage.
static uint32_t count_selectable_phis(const struct glspv_builder *builder,
                                      struct glspv_instruction *const *phis)
{
    uint32_t count = 0;
    for (; phis[count]->op == SpvOpPhi; count++)
        if (count == MAX_SELECT_COUNT ||
            !glspv_is_scalar_or_vector_id(builder, phis[count]->type) ||
            glspv_get_contents(builder, phis[count]->type) & ~GLSPV_ID_CONTAINS_BOOL)
            return 0;
    return count;
}

// The innermost `if` has been appended but for its end.
static bool can_flatten(const struct glspv_builder *builder)
{
    const struct glspv_conditional *top = &GLSPV_LAST(builder->current.conditionals);
    uint32_t else_index = top->opener->next_marker;
    return !(top->opener->operands[1] & SpvSelectionControlDontFlattenMask) &&
           is_cheap_branch(builder, top->start + 1, else_index) &&
           is_cheap_branch(builder, else_index + 1, builder->current.body.count);
}

// The phis of `a && b` and `a || b` become the logical instructions.
static glspv_id emit_boolean_select(struct glspv_builder *builder, glspv_id condition,
                                    glspv_id if_true, glspv_id if_false)
{
    const struct glspv_instruction *test = glspv_get_instruction(builder, condition);
    if (test->op == SpvOpLogicalNot)
        return emit_boolean_select(builder, test->operands[0], if_false, if_true);
    bool is_or = if_true == condition || glspv_get_opcode(builder, if_true) == SpvOpConstantTrue;
    bool is_and =
        if_false == condition || glspv_get_opcode(builder, if_false) == SpvOpConstantFalse;
    if (is_or && is_and)
        return condition;
    if (is_or || is_and)
        return glspv_emit_pure(builder, is_or ? SpvOpLogicalOr : SpvOpLogicalAnd, test->type,
                               GLSPV_OPS(condition, is_or ? if_false : if_true));
    return glspv_emit_select(builder, condition, if_true, if_false);
}

static void replace_with_selects(struct glspv_builder *builder,
                                 struct glspv_instruction *const *phis, uint32_t count)
{
    const struct glspv_conditional *top = &GLSPV_LAST(builder->current.conditionals);
    glspv_id then_end = top->last_marker->id;
    glspv_id conditions[5] = {[1] = top->opener->operands[0]}; // by component count
    glspv_flatten_if(builder);
    for (uint32_t i = 0; i < count; i++) {
        struct glspv_instruction *phi = phis[i];
        glspv_resolve_operands(builder, phi);
        glspv_inherit_state(builder, phi);
        bool is_then_first = phi->operands[1] == then_end;
        glspv_id if_true = phi->operands[is_then_first ? 0 : 2],
                 if_false = phi->operands[is_then_first ? 2 : 0];
        // Before SPIR-V 1.4, a selection of vectors needs a condition for each component.
        uint32_t size =
            builder->version < GLSPV_SPIRV(4) ? glspv_get_vector_size(builder, phi->type) : 1;
        if (!conditions[size])
            conditions[size] = glspv_emit_splat(builder, conditions[1], size);
        phi->replacement = (phi->type == builder->bool_type
                                ? emit_boolean_select
                                : glspv_emit_select)(builder, conditions[size], if_true, if_false);
    }
}

bool glspv_simplify_control_flow(struct glspv_optimizer *optimizer,
                                 struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = optimizer->builder;
    if (!function->has_phis)
        return false;
    bool has_changed = false;
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        uint32_t phi_count = instruction->op == GLSPV_IR_END_IF && can_flatten(builder)
                                 ? count_selectable_phis(builder, body.items + i + 1)
                                 : 0;
        if (phi_count) {
            replace_with_selects(builder, body.items + i + 1, phi_count);
            i += phi_count;
            has_changed = true;
            continue;
        }
        if (has_changed)
            glspv_resolve_operands(builder, instruction);
        glspv_append_instruction(builder, instruction);
    }
    glspv_end_rewrite(builder);
    return has_changed;
}
