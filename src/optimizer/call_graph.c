// The order of the functions, and what a call of each can do. SPIR-V has no recursion.
#include "optimizer/passes.h"

void glspv_sort_functions(struct glspv_optimizer *optimizer)
{
    const struct glspv_builder *builder = optimizer->builder;
    uint32_t *unsorted_caller_counts =
        GLSPV_NEW(optimizer->ctx, uint32_t, builder->functions.count);
    for (uint32_t i = 0; i < builder->functions.count; i++)
        for (uint32_t k = 0; k < builder->functions.items[i]->callees.count; k++)
            unsorted_caller_counts
                [builder->functions.items[i]->callees.items[k]->definition->function_index]++;
    for (uint32_t i = 0; i < builder->functions.count; i++)
        if (!unsorted_caller_counts[i] && builder->functions.items[i]->body.count)
            GLSPV_PUSH(optimizer->ctx, optimizer->functions, builder->functions.items[i]);
    for (uint32_t i = 0; i < optimizer->functions.count; i++) {
        const struct glspv_spirv_function *caller = optimizer->functions.items[i];
        for (uint32_t k = 0; k < caller->callees.count; k++) {
            struct glspv_spirv_function *callee = caller->callees.items[k];
            if (!--unsorted_caller_counts[callee->definition->function_index] && callee->body.count)
                GLSPV_PUSH(optimizer->ctx, optimizer->functions, callee);
        }
    }
}

// Records a write to the memory of `pointer`, if a caller can observe it.
static void record_write(const struct glspv_builder *builder,
                         struct glspv_function_summary *summary, glspv_id pointer)
{
    const struct glspv_instruction *base = glspv_get_base_pointer(builder, pointer);
    if (base->op == SpvOpFunctionParameter)
        summary->writes_parameters = summary->writes_parameter[base->scratch] = true;
    summary->has_effect |= glspv_get_pointer_storage(builder, pointer) != SpvStorageClassFunction;
}

static bool is_pointer_operand(const struct glspv_builder *builder,
                               const struct glspv_instruction *instruction, uint32_t index)
{
    return !glspv_is_literal(instruction, index) &&
           glspv_get_opcode(builder, glspv_get_type_id(builder, instruction->operands[index])) ==
               SpvOpTypePointer;
}

static void record_effect(const struct glspv_optimizer *optimizer,
                          struct glspv_function_summary *summary,
                          const struct glspv_instruction *instruction)
{
    const struct glspv_builder *builder = optimizer->builder;
    if (instruction->op == SpvOpStore) {
        record_write(builder, summary, instruction->operands[0]);
        return;
    }
    const struct glspv_function_summary *callee =
        instruction->op == SpvOpFunctionCall ? glspv_get_call_summary(optimizer, instruction)
                                             : nullptr;
    summary->has_effect |= !callee || callee->has_effect;
    for (uint32_t i = callee ? 1 : 0; i < instruction->operand_count; i++)
        if (is_pointer_operand(builder, instruction, i) &&
            (!callee || callee->writes_parameter[i - 1]))
            record_write(builder, summary, instruction->operands[i]);
}

static void summarize_function(const struct glspv_optimizer *optimizer,
                               const struct glspv_spirv_function *function)
{
    struct glspv_function_summary *summary =
        &optimizer->summaries[function->definition->function_index];
    *summary = (struct glspv_function_summary){
        .has_effect = function->ends_invocation,
        .writes_parameter = GLSPV_NEW(optimizer->ctx, bool, function->parameters.count)};
    for (uint32_t i = 0; i < function->parameters.count; i++)
        function->parameters.items[i]->scratch = i;
    for (uint32_t i = 0; i < function->body.count; i++) {
        const struct glspv_instruction *instruction = function->body.items[i];
        if (instruction->behavior == GLSPV_BEHAVIOR_EFFECT)
            record_effect(optimizer, summary, instruction);
        summary->has_effect |= instruction->op == GLSPV_IR_COHERENT_READ;
    }
}

void glspv_summarize_functions(struct glspv_optimizer *optimizer)
{
    const struct glspv_builder *builder = optimizer->builder;
    if (optimizer->summaries)
        return;
    optimizer->summaries =
        GLSPV_NEW(optimizer->ctx, struct glspv_function_summary, builder->functions.count);
    for (uint32_t i = 0; i < builder->functions.count; i++) {
        const struct glspv_spirv_function *import = builder->functions.items[i];
        if (import->body.count)
            continue;
        bool *writes_parameter = GLSPV_NEW(optimizer->ctx, bool, import->parameters.count);
        memset(writes_parameter, true, import->parameters.count);
        optimizer->summaries[i] = (struct glspv_function_summary){true, true, writes_parameter};
    }
    for (uint32_t i = optimizer->functions.count; i-- > 0;)
        if (optimizer->functions.items[i] != optimizer->entry)
            summarize_function(optimizer, optimizer->functions.items[i]);
}
