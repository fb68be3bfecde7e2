// Scalar replacement of aggregates. A struct or array variable whose first index is always a
// constant becomes one variable for each constituent. Nested aggregates take a run for each level.
#include "optimizer/passes.h"

enum {
    MAX_CONSTITUENT_COUNT = 1024,
    // A whole load or store becomes one for each constituent. Their number is limited to a multiple
    // of the function's size, plus a constant.
    ACCESS_LIMIT_FACTOR = 2,
    ACCESS_LIMIT_BASE = 4096,
};

struct splitter {
    struct glspv_builder *builder;
    glspv_id **constituents; // by variable index: null, or variables that are 0 until first used
    uint32_t variable_count; // before this run
};

// A whole array that is only copied has nothing to gain. A struct must be split to get phis.
static bool should_split(const struct glspv_builder *builder, glspv_id type,
                         const struct glspv_variable_usage *usage)
{
    uint32_t count = glspv_get_constituent_count(builder, type);
    return glspv_is_aggregate_id(builder, type) && count && count <= MAX_CONSTITUENT_COUNT &&
           usage->is_accessed && !usage->escapes && !usage->is_passed &&
           !usage->has_dynamic_first_index &&
           (usage->has_partial_access || glspv_get_opcode(builder, type) == SpvOpTypeStruct);
}

static glspv_id get_constituent_variable(struct splitter *splitter,
                                         const struct glspv_instruction *whole, uint32_t index)
{
    struct glspv_builder *builder = splitter->builder;
    glspv_id *variable = &splitter->constituents[whole->scratch][index];
    if (*variable)
        return *variable;
    glspv_id initializer = glspv_get_variable_initializer(whole);
    bool was_specializing = builder->state.specializing;
    builder->state.specializing = true;
    initializer = initializer ? glspv_emit_extract(builder, initializer, index) : 0;
    builder->state.specializing = was_specializing;
    *variable = glspv_add_local_variable(
        builder,
        glspv_get_constituent_type(builder, glspv_get_pointee_type(builder, whole->type), index),
        initializer);
    struct glspv_instruction *constituent = glspv_get_instruction(builder, *variable);
    constituent->scratch = splitter->variable_count;
    if (whole->decorations)
        constituent->decorations = whole->decorations;
    return *variable;
}

static glspv_id split_chain(struct splitter *splitter, const struct glspv_instruction *chain,
                            const struct glspv_instruction *whole)
{
    struct glspv_builder *builder = splitter->builder;
    uint64_t index = 0;
    glspv_get_constant_bits(builder, chain->operands[1], &index);
    glspv_operand buffer[8] = {get_constituent_variable(splitter, whole, (uint32_t)index)};
    if (chain->operand_count == 2)
        return (glspv_id)buffer[0];
    struct glspv_operands operands = {buffer, 1, GLSPV_COUNT(buffer)};
    glspv_push_instruction_operands(builder, &operands, chain, 2);
    return glspv_emit_pure(builder, SpvOpAccessChain, chain->type, operands);
}

// Returns the value of a load, or 0 for a store.
static glspv_id split_whole_access(struct splitter *splitter,
                                   const struct glspv_instruction *access,
                                   const struct glspv_instruction *whole)
{
    struct glspv_builder *builder = splitter->builder;
    uint32_t count =
        glspv_get_constituent_count(builder, glspv_get_pointee_type(builder, whole->type));
    struct glspv_operands values = {};
    for (uint32_t i = 0; i < count; i++) {
        glspv_id variable = get_constituent_variable(splitter, whole, i);
        if (access->op == SpvOpStore)
            glspv_write_variable(builder, variable,
                                 glspv_emit_extract(builder, access->operands[1], i));
        else
            glspv_push_operand(builder, &values, glspv_read_variable(builder, variable));
    }
    return access->op == SpvOpStore ? 0 : glspv_emit_construct(builder, access->type, values);
}

static void split_accesses(struct splitter *splitter, struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = splitter->builder;
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        glspv_resolve_operands(builder, instruction);
        bool is_chain = instruction->op == SpvOpAccessChain;
        const struct glspv_instruction *whole =
            is_chain || glspv_is_load_or_store(instruction)
                ? glspv_get_instruction(builder, instruction->operands[0])
                : instruction;
        if (whole->op != SpvOpVariable || !whole->is_local ||
            !splitter->constituents[whole->scratch]) {
            glspv_append_instruction(builder, instruction);
            continue;
        }
        builder->state.loc = instruction->loc;
        instruction->replacement =
            (is_chain ? split_chain : split_whole_access)(splitter, instruction, whole);
    }
    glspv_end_rewrite(builder);
}

bool glspv_split_aggregates(struct glspv_optimizer *optimizer,
                            struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = optimizer->builder;
    if (!glspv_has_variable_of(builder, function, SpvOpTypeArray, SpvOpTypeStruct))
        return false;
    const struct glspv_variable_usage *usages = glspv_analyze_variables(optimizer, function);
    glspv_instruction_list *variables = &function->variables;
    struct splitter splitter = {builder, GLSPV_NEW(builder->ctx, glspv_id *, variables->count + 1),
                                variables->count};
    uint64_t remaining_count =
        ACCESS_LIMIT_BASE + (uint64_t)ACCESS_LIMIT_FACTOR * function->body.count;
    bool has_any = false;
    for (uint32_t i = 0; i < variables->count; i++) {
        glspv_id type = glspv_get_pointee_type(builder, variables->items[i]->type);
        uint32_t count = glspv_get_constituent_count(builder, type);
        uint64_t cost = (uint64_t)count * usages[i].whole_access_count;
        if (!should_split(builder, type, &usages[i]) || cost > remaining_count)
            continue;
        remaining_count -= cost;
        splitter.constituents[i] = GLSPV_NEW(builder->ctx, glspv_id, count);
        has_any = true;
    }
    if (!has_any)
        return false;
    split_accesses(&splitter, function);
    uint32_t count = 0;
    for (uint32_t i = 0; i < variables->count; i++)
        if (!splitter.constituents[variables->items[i]->scratch])
            variables->items[count++] = variables->items[i];
    variables->count = count;
    return true;
}
