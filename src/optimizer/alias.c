// Alias analysis.
//
// Two different variables or parameters in Function, Private or Output storage never overlap, since
// GLSL copies arguments. Any two buffers may: they may be bound to the same memory, as may two
// elements of an array of descriptors and the target of any reference.
#include "optimizer/passes.h"

static bool is_buffer_storage(uint32_t storage)
{
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassPhysicalStorageBuffer;
}

bool glspv_is_tracked_memory(const struct glspv_builder *builder, glspv_id pointer)
{
    uint32_t storage = glspv_get_pointer_storage(builder, pointer);
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           storage == SpvStorageClassOutput || is_buffer_storage(storage);
}

// Returns true if two access chains from one base select disjoint parts of it.
static bool are_paths_disjoint(const struct glspv_builder *builder,
                               const struct glspv_instruction *first,
                               const struct glspv_instruction *second, bool is_buffer)
{
    glspv_id base_type =
        glspv_get_pointee_type(builder, glspv_get_type_id(builder, first->operands[0]));
    bool selects_descriptor = is_buffer && glspv_get_opcode(builder, base_type) != SpvOpTypeStruct;
    if (selects_descriptor && first->operands[1] != second->operands[1])
        return false;
    for (uint32_t i = 1; i < first->operand_count && i < second->operand_count; i++) {
        uint64_t first_index = 0, second_index = 0;
        if (glspv_get_constant_bits(builder, first->operands[i], &first_index) &&
            glspv_get_constant_bits(builder, second->operands[i], &second_index) &&
            first_index != second_index)
            return true;
    }
    return false;
}

bool glspv_may_alias(const struct glspv_builder *builder, glspv_id first, glspv_id second)
{
    const struct glspv_instruction *first_chain = glspv_get_instruction(builder, first),
                                   *second_chain = glspv_get_instruction(builder, second);
    bool is_buffer = is_buffer_storage(glspv_get_pointer_storage(builder, first));
    if (glspv_get_base_pointer(builder, first) != glspv_get_base_pointer(builder, second))
        return is_buffer && is_buffer_storage(glspv_get_pointer_storage(builder, second));
    return first_chain->op != SpvOpAccessChain || second_chain->op != SpvOpAccessChain ||
           first_chain->operands[0] != second_chain->operands[0] ||
           !are_paths_disjoint(builder, first_chain, second_chain, is_buffer);
}

// A barrier or an atomic operation also makes the writes of other invocations visible, so any
// effect may modify all memory but the function's own.
bool glspv_may_modify(const struct glspv_optimizer *optimizer,
                      const struct glspv_instruction *instruction, glspv_id pointer)
{
    const struct glspv_builder *builder = optimizer->builder;
    if (instruction->behavior != GLSPV_BEHAVIOR_EFFECT)
        return false;
    if (instruction->op == SpvOpStore)
        return glspv_may_alias(builder, instruction->operands[0], pointer);
    const struct glspv_function_summary *callee =
        instruction->op == SpvOpFunctionCall ? glspv_get_call_summary(optimizer, instruction)
                                             : nullptr;
    if (glspv_get_pointer_storage(builder, pointer) != SpvStorageClassFunction)
        return !callee || callee->has_effect;
    const struct glspv_instruction *base = glspv_get_base_pointer(builder, pointer);
    for (uint32_t i = callee ? 1 : 0; i < instruction->operand_count; i++)
        if (!glspv_is_literal(instruction, i) &&
            glspv_get_base_pointer(builder, instruction->operands[i]) == base &&
            (!callee || callee->writes_parameter[i - 1]))
            return true;
    return false;
}
