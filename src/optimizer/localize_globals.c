// Turns a Private variable that only the entry point uses into one of its local variables.
#include "optimizer/passes.h"

// A Private variable's `scratch`.
enum global_state : uint32_t { UNUSED_GLOBAL, LOCALIZABLE_GLOBAL, PINNED_GLOBAL };

static bool is_private_variable(const struct glspv_instruction *instruction)
{
    return instruction->op == SpvOpVariable && instruction->operands[0] == SpvStorageClassPrivate;
}

// Any use but a load, a store or an access chain may depend on the storage class.
static void record_uses(const struct glspv_optimizer *optimizer,
                        const struct glspv_spirv_function *function)
{
    for (uint32_t i = 0; i < function->body.count; i++) {
        const struct glspv_instruction *instruction = function->body.items[i];
        bool is_access = glspv_is_load_or_store(instruction) || instruction->op == SpvOpAccessChain;
        if (!is_access && instruction->behavior == GLSPV_BEHAVIOR_PURE)
            continue;
        for (uint32_t k = 0; k < (is_access ? 1 : instruction->operand_count); k++) {
            if (glspv_is_literal(instruction, k))
                continue;
            struct glspv_instruction *base =
                glspv_get_base_pointer(optimizer->builder, instruction->operands[k]);
            if (is_private_variable(base) && base->scratch != PINNED_GLOBAL)
                base->scratch =
                    is_access && function == optimizer->entry ? LOCALIZABLE_GLOBAL : PINNED_GLOBAL;
        }
    }
}

static void retype_chain(struct glspv_builder *builder, struct glspv_instruction *chain)
{
    uint32_t storage = glspv_get_pointer_storage(builder, chain->operands[0]);
    if (storage != glspv_get_pointer_storage(builder, chain->id))
        chain->type = glspv_intern_pointer_type(builder, storage,
                                                glspv_get_pointee_type(builder, chain->type));
}

static void localize_variable(struct glspv_builder *builder, struct glspv_instruction *global)
{
    builder->state.loc = global->loc;
    global->replacement =
        glspv_add_local_variable(builder, glspv_get_pointee_type(builder, global->type),
                                 glspv_get_variable_initializer(global));
    if (global->decorations)
        glspv_get_instruction(builder, global->replacement)->decorations = global->decorations;
}

bool glspv_localize_globals(struct glspv_optimizer *optimizer)
{
    struct glspv_builder *builder = optimizer->builder;
    glspv_instruction_list globals = {};
    for (uint32_t i = 0; optimizer->entry && i < builder->sections[GLSPV_SECTION_GLOBALS].count;
         i++) {
        struct glspv_instruction *global = builder->sections[GLSPV_SECTION_GLOBALS].items[i];
        if (!is_private_variable(global) || global->replacement)
            continue;
        global->scratch = global->is_annotated ? PINNED_GLOBAL : UNUSED_GLOBAL;
        GLSPV_PUSH(optimizer->ctx, globals, global);
    }
    if (!globals.count)
        return false;
    for (uint32_t i = 0; i < optimizer->functions.count; i++)
        record_uses(optimizer, optimizer->functions.items[i]);

    uint32_t old_variable_count = optimizer->entry->variables.count;
    glspv_instruction_list body = glspv_begin_rewrite(builder, optimizer->entry);
    for (uint32_t i = 0; i < globals.count; i++)
        if (globals.items[i]->scratch == LOCALIZABLE_GLOBAL)
            localize_variable(builder, globals.items[i]);
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        if (glspv_is_load_or_store(instruction) || instruction->op == SpvOpAccessChain)
            instruction->operands[0] = glspv_resolve_id(builder, instruction->operands[0]);
        if (instruction->op == SpvOpAccessChain)
            retype_chain(builder, instruction);
        glspv_append_instruction(builder, instruction);
    }
    glspv_end_rewrite(builder);
    return optimizer->entry->variables.count != old_variable_count;
}
