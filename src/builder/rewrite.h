// Rewriting function bodies, for the builder's own finishing steps and for the optimizer.
//
// A pass takes a function's body, and appends each instruction that it keeps to a new one. Between
// those it may emit new instructions through builder.h:
//
//     glspv_instruction_list body = glspv_begin_rewrite(builder, function);
//     for (uint32_t i = 0; i < body.count; i++)
//         glspv_append_instruction(builder, body.items[i]);
//     glspv_end_rewrite(builder);
#ifndef GLSPV_BUILDER_REWRITE_H
#define GLSPV_BUILDER_REWRITE_H

#include "builder/builder.h"

enum { GLSPV_MAX_NESTING_DEPTH = 1023 }; // SPIR-V 2.17

// module.c

// Creates an instruction that is in no list yet. It has a result if it has a type.
struct glspv_instruction *glspv_create_instruction(struct glspv_builder *builder, uint32_t op,
                                                   glspv_id type, struct glspv_operands operands);

// Copies a local instruction with its decorations, under a new id.
struct glspv_instruction *glspv_clone_instruction(struct glspv_builder *builder,
                                                  const struct glspv_instruction *original);

// instructions.c

// Creates an instruction for the current function, with the precision of the builder's state.
struct glspv_instruction *glspv_create_local(struct glspv_builder *builder,
                                             enum glspv_ir_behavior behavior, uint32_t op,
                                             glspv_id type, struct glspv_operands operands);

// Creates it and appends it.
struct glspv_instruction *glspv_emit_local(struct glspv_builder *builder,
                                           enum glspv_ir_behavior behavior, uint32_t op,
                                           glspv_id type, struct glspv_operands operands);

// `operands` are pairs of a value and the control instruction that it arrives from.
struct glspv_instruction *glspv_emit_phi(struct glspv_builder *builder, glspv_id type,
                                         struct glspv_operands operands, uint8_t decorations);

// Makes new instructions have the location and the precision of `original`.
static inline void glspv_inherit_state(struct glspv_builder *builder,
                                       const struct glspv_instruction *original)
{
    builder->state.loc = original->loc;
    builder->state.relaxed_precision = original->decorations & GLSPV_DECORATION_RELAXED_PRECISION;
}

// functions.c

// Returns the old body, which stays valid until the rewrite ends.
glspv_instruction_list glspv_begin_rewrite(struct glspv_builder *builder,
                                           struct glspv_spirv_function *function);
void glspv_end_rewrite(struct glspv_builder *builder);

static inline struct glspv_spirv_function *glspv_get_callee(const struct glspv_builder *builder,
                                                            const struct glspv_instruction *call)
{
    return builder->functions
        .items[glspv_get_instruction(builder, call->operands[0])->function_index];
}

// flow.c

void glspv_append_control(struct glspv_builder *builder, struct glspv_instruction *control);

static inline void glspv_append_noncontrol(struct glspv_builder *builder,
                                           struct glspv_instruction *instruction)
{
    if (builder->current.is_reachable)
        GLSPV_PUSH(builder->ctx, builder->current.body, instruction);
}

// Appends to the current body, unless this point is unreachable.
static inline void glspv_append_instruction(struct glspv_builder *builder,
                                            struct glspv_instruction *instruction)
{
    if (instruction->behavior == GLSPV_BEHAVIOR_CONTROL)
        glspv_append_control(builder, instruction);
    else
        glspv_append_noncontrol(builder, instruction);
}

// Removes the markers of the innermost `if`, whose branches contain no control instruction and have
// both been appended. Both branches then run.
void glspv_flatten_if(struct glspv_builder *builder);

// Returns the value that has replaced `id`, or `id` itself.
static inline glspv_id glspv_resolve_id(const struct glspv_builder *builder, glspv_id id)
{
    while (glspv_get_instruction(builder, id)->replacement)
        id = glspv_get_instruction(builder, id)->replacement;
    return id;
}

// A pass that replaces values calls this for each instruction that it visits. The phis of a loop's
// header are resolved again when the loop's end is appended.
static inline void glspv_resolve_operands(const struct glspv_builder *builder,
                                          struct glspv_instruction *instruction)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (!glspv_is_literal(instruction, i))
            instruction->operands[i] = glspv_resolve_id(builder, instruction->operands[i]);
}

static inline bool glspv_is_header_phi(const struct glspv_builder *builder,
                                       const struct glspv_instruction *phi)
{
    return glspv_get_opcode(builder, phi->operands[1]) == GLSPV_IR_LOOP;
}

// A pass that can make code unreachable calls this for each phi that it visits.
void glspv_remove_unreachable_inputs(const struct glspv_builder *builder,
                                     struct glspv_instruction *phi);

// Returns the only value that `phi` receives apart from itself, or 0 if there are several.
glspv_id glspv_get_unique_phi_value(const struct glspv_builder *builder,
                                    const struct glspv_instruction *phi);

// Returns the variable, parameter or other pointer that the access chains of `pointer` start from.
static inline struct glspv_instruction *glspv_get_base_pointer(const struct glspv_builder *builder,
                                                               glspv_id pointer)
{
    struct glspv_instruction *base = glspv_get_instruction(builder, pointer);
    while (base->op == SpvOpAccessChain)
        base = glspv_get_instruction(builder, base->operands[0]);
    return base;
}

// fold.c

// Returns the constant result of an arithmetic, logical or converting instruction, or 0. `right` is
// 0 for a unary one.
glspv_id glspv_fold_constants(struct glspv_builder *builder, uint32_t op, glspv_id type,
                              glspv_id left, glspv_id right);

static inline bool glspv_is_foldable_opcode(uint32_t op)
{
    return op >= SpvOpConvertFToU && op <= SpvOpNot;
}

// memory.c

// A converting load of an array stays one instruction until this runs, so that copy propagation can
// recognize it. Returns true if the function had any.
bool glspv_expand_converting_loads(struct glspv_builder *builder,
                                   struct glspv_spirv_function *function);

// verify.c

// Asserts the invariants of ir.h. It does nothing in a build without assertions.
void glspv_verify_function(struct glspv_builder *builder,
                           const struct glspv_spirv_function *function);

#endif
