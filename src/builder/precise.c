// Propagates `precise` from a value to all the arithmetic that contributes to it (GLSL 4.60, 4.9):
// through operands, the writes to the memory that is loaded, and the conditions that control them.
#include "builder/dependencies.h"

static bool can_contract(const struct glspv_builder *builder,
                         const struct glspv_instruction *instruction)
{
    if (instruction->op == SpvOpExtInst && instruction->operands[0] == builder->glsl_std &&
        instruction->operands[1] == GLSLstd450Fma) {
        uint32_t op =
            glspv_get_opcode(builder, glspv_get_scalar_type_id(builder, instruction->type));
        return op == SpvOpTypeFloat || op == SpvOpTypeVectorIdEXT;
    }
    return instruction->op >= SpvOpSNegate && instruction->op <= SpvOpDot;
}

// Returns true for a pointer that comes from a reference or from a descriptor heap.
static bool is_indirect(const struct glspv_builder *builder, glspv_id pointer)
{
    uint32_t storage = glspv_get_pointer_storage(builder, pointer);
    return storage == SpvStorageClassPhysicalStorageBuffer ||
           glspv_get_base_pointer(builder, pointer)->op == SpvOpBufferPointerEXT;
}

// A call may write its pointer arguments.
static void add_call_dependencies(struct glspv_dependencies *dependencies, uint32_t node)
{
    const struct glspv_builder *builder = dependencies->builder;
    const struct glspv_instruction *call = dependencies->nodes.items[node].instruction;
    for (uint32_t i = 1; i < call->operand_count; i++) {
        struct glspv_instruction *argument = glspv_get_instruction(builder, call->operands[i]);
        if (argument->op == SpvOpVariable && argument->is_local)
            glspv_add_dependency(dependencies, argument, node);
    }
}

// Any two indirect pointers may alias, so each load through one depends on the first store through
// one, which depends on all the others.
static void add_memory_dependencies(struct glspv_dependencies *dependencies)
{
    const struct glspv_builder *builder = dependencies->builder;
    uint32_t count = dependencies->nodes.count, first_indirect_store = 0;
    for (uint32_t node = 1; node < count; node++) {
        const struct glspv_instruction *instruction = dependencies->nodes.items[node].instruction;
        if (instruction->op == SpvOpFunctionCall)
            add_call_dependencies(dependencies, node);
        if (instruction->op != SpvOpStore)
            continue;
        struct glspv_instruction *base = glspv_get_base_pointer(builder, instruction->operands[0]);
        if (is_indirect(builder, instruction->operands[0])) {
            first_indirect_store = first_indirect_store ? first_indirect_store : node;
            base = dependencies->nodes.items[first_indirect_store].instruction;
        }
        if (base->is_local || base->op == SpvOpVariable)
            glspv_add_dependency(dependencies, base, node);
    }
    for (uint32_t node = 1; first_indirect_store && node < count; node++) {
        struct glspv_instruction *load = dependencies->nodes.items[node].instruction;
        if (load->op == SpvOpLoad && is_indirect(builder, load->operands[0]))
            glspv_add_dependency(dependencies, load, first_indirect_store);
    }
}

// An early return decides whether the rest of its function runs.
static void mark_returns(struct glspv_dependencies *dependencies,
                         const struct glspv_spirv_function *function)
{
    uint32_t end = function->body.count;
    while (end && !dependencies->nodes.items[function->body.items[end - 1]->scratch].is_marked)
        end--;
    for (uint32_t i = 0; i < end; i++)
        if (glspv_is_return(function->body.items[i]))
            glspv_mark_dependencies(
                dependencies,
                dependencies->nodes.items[function->body.items[i]->scratch].construct);
}

void glspv_propagate_precise(struct glspv_builder *builder)
{
    if (!builder->precise_roots.count)
        return;
    struct glspv_dependencies dependencies =
        glspv_analyze_dependencies(builder, builder->functions.items, builder->functions.count);
    add_memory_dependencies(&dependencies);
    for (uint32_t i = 0; i < builder->precise_roots.count; i++)
        glspv_mark_dependencies(
            &dependencies,
            glspv_find_dependency_node(
                &dependencies, glspv_get_instruction(builder, builder->precise_roots.items[i])));
    for (uint32_t i = 0; i < builder->functions.count; i++)
        mark_returns(&dependencies, builder->functions.items[i]);
    for (uint32_t i = 1; i < dependencies.nodes.count; i++) {
        const struct glspv_dependency_node *node = &dependencies.nodes.items[i];
        if (node->is_marked && can_contract(builder, node->instruction))
            node->instruction->decorations |= GLSPV_DECORATION_NO_CONTRACTION;
    }
}
