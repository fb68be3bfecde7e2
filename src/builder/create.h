// The inline forms of the functions of rewrite.h that create instructions. The most frequent
// callers use them, with an operand count that is a constant.
#ifndef GLSPV_BUILDER_CREATE_H
#define GLSPV_BUILDER_CREATE_H

#include "builder/rewrite.h"

enum { GLSPV_MAX_WORD_COUNT = 0xffff };

// The slow paths.
void glspv_grow_id_table(struct glspv_builder *builder);
void glspv_set_extra_operands(struct glspv_builder *builder, struct glspv_instruction *instruction,
                              struct glspv_operands operands);
void glspv_relax_precision(const struct glspv_builder *builder,
                           struct glspv_instruction *instruction);

// Calls `emit_position` if the source line or the scope has changed within the current block.
void glspv_update_position(struct glspv_builder *builder);

static inline size_t glspv_get_instruction_size(uint32_t operand_count)
{
    uint32_t word_count = operand_count > GLSPV_INLINE_MASK_BITS
                              ? operand_count + operand_count / 32 + 1
                              : (operand_count + !operand_count + 1) & ~1U;
    return sizeof(struct glspv_instruction) + word_count * sizeof(uint32_t);
}

static inline glspv_id glspv_register_instruction(struct glspv_builder *builder,
                                                  struct glspv_instruction *instruction)
{
    if (builder->instructions.count == builder->instructions.capacity)
        glspv_grow_id_table(builder);
    builder->instructions.items[builder->instructions.count] = instruction;
    return builder->instructions.count++;
}

// What an instruction is, apart from its operands.
struct glspv_instruction_header {
    uint32_t op;
    glspv_id type;
    enum glspv_ir_behavior behavior;
    bool is_local;
};

static GLSPV_INLINE struct glspv_instruction *
glspv_create_with_header(struct glspv_builder *builder, struct glspv_instruction_header header,
                         struct glspv_operands operands)
{
    assert(header.type < builder->instructions.count || !header.type);
    struct glspv_instruction *instruction =
        glspv_alloc(builder->ctx, glspv_get_instruction_size(operands.count));
    glspv_id id = glspv_register_instruction(builder, instruction);
    const struct glspv_loc *loc = builder->state.loc;
    uint32_t inline_count =
        operands.count < GLSPV_INLINE_MASK_BITS ? operands.count : GLSPV_INLINE_MASK_BITS;
    uint32_t literal_mask = 0;
    for (uint32_t i = inline_count; i-- > 0;) {
        instruction->operands[i] = (uint32_t)operands.items[i];
        literal_mask = literal_mask * 2 + (uint32_t)(operands.items[i] >> 32);
    }
    instruction->op = (uint16_t)header.op;
    instruction->operand_count = (uint16_t)operands.count;
    instruction->literal_mask = (uint16_t)literal_mask;
    instruction->behavior = header.behavior;
    instruction->has_result = header.type != 0;
    instruction->is_local = header.is_local;
    // With all bit-fields assigned, the compiler stores their byte without loading it.
    instruction->is_live = instruction->is_annotated = instruction->is_coherent =
        instruction->is_edge = false;
    instruction->id = id;
    instruction->type = header.type;
    instruction->loc = loc;
    if (operands.count > inline_count)
        glspv_set_extra_operands(builder, instruction, operands);
    return instruction;
}

static GLSPV_INLINE struct glspv_instruction *
glspv_create_local_inline(struct glspv_builder *builder, enum glspv_ir_behavior behavior,
                          uint32_t op, glspv_id type, struct glspv_operands operands)
{
    assert(builder->current.function);
    struct glspv_instruction_header header = {op, type, behavior, true};
    struct glspv_instruction *instruction = glspv_create_with_header(builder, header, operands);
    if (builder->state.relaxed_precision && type)
        glspv_relax_precision(builder, instruction);
    return instruction;
}

static GLSPV_INLINE struct glspv_instruction *
glspv_emit_local_inline(struct glspv_builder *builder, enum glspv_ir_behavior behavior, uint32_t op,
                        glspv_id type, struct glspv_operands operands)
{
    if (builder->emit_position)
        glspv_update_position(builder);
    struct glspv_instruction *instruction =
        glspv_create_local_inline(builder, behavior, op, type, operands);
    if (behavior == GLSPV_BEHAVIOR_CONTROL)
        glspv_append_control(builder, instruction);
    else
        glspv_append_noncontrol(builder, instruction);
    return instruction;
}

#endif
