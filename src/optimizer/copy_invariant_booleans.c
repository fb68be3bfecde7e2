// Gives a loop's boolean phi a back-edge value that is defined inside the loop:
//
//     for (...) x = b;   ->   x = phi(initial, copy), with `copy = b` at the end of the loop
//
// NVIDIA's driver (580) crashes on some boolean phis whose values are all defined before the loop.
#include "optimizer/passes.h"

// `scratch` is an instruction's index in the new body. A phi with one value is replaced when the
// function is lowered to blocks.
static bool is_invariant(const struct glspv_builder *builder, glspv_id id, uint32_t loop_start)
{
    enum { MAX_PHI_COUNT = 8 };
    const struct glspv_instruction *value = glspv_get_instruction(builder, id);
    for (int i = 0; i < MAX_PHI_COUNT && value->op == SpvOpPhi && value->scratch > loop_start; i++)
        value = glspv_get_instruction(builder, glspv_get_unique_phi_value(builder, value));
    return value->is_local && (value->op == SpvOpFunctionParameter || value->scratch < loop_start);
}

static bool is_boolean(const struct glspv_builder *builder, const struct glspv_instruction *value)
{
    return glspv_get_scalar_type_id(builder, value->type) == builder->bool_type;
}

static bool has_boolean_header_phi(const struct glspv_builder *builder,
                                   const struct glspv_spirv_function *function)
{
    for (uint32_t i = 0; i < function->body.count; i++) {
        const struct glspv_instruction *phi = function->body.items[i];
        if (phi->op == SpvOpPhi && is_boolean(builder, phi) && glspv_is_header_phi(builder, phi))
            return true;
    }
    return false;
}

static bool copy_back_edge_values(struct glspv_builder *builder)
{
    bool has_changed = false;
    uint32_t start = GLSPV_LAST(builder->current.conditionals).start;
    for (uint32_t i = start + 1; builder->current.body.items[i]->op == SpvOpPhi; i++) {
        struct glspv_instruction *phi = builder->current.body.items[i];
        glspv_id value = glspv_resolve_id(builder, phi->operands[2]);
        if (!is_boolean(builder, phi) || glspv_get_unique_phi_value(builder, phi) ||
            !is_invariant(builder, value, start))
            continue;
        glspv_inherit_state(builder, phi);
        phi->operands[2] = glspv_emit_pure(builder, SpvOpCopyObject, phi->type, GLSPV_OPS(value));
        has_changed = true;
    }
    return has_changed;
}

bool glspv_copy_invariant_booleans(struct glspv_optimizer *optimizer,
                                   struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = optimizer->builder;
    if (!function->has_phis || !has_boolean_header_phi(builder, function))
        return false;
    bool has_changed = false;
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        if (instruction->op == GLSPV_IR_END_LOOP && glspv_is_reachable(builder))
            has_changed |= copy_back_edge_values(builder);
        instruction->scratch = builder->current.body.count;
        glspv_append_instruction(builder, instruction);
    }
    glspv_end_rewrite(builder);
    return has_changed;
}
