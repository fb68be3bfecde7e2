// Removes what no side effect depends on: values, whole constructs, calls of functions without
// effects, and stores to Function and Private variables that nothing reads.
#include "builder/dependencies.h"
#include "optimizer/passes.h"

// Returns the variable whose readers alone need `store`, or null.
static struct glspv_instruction *find_unshared_variable(const struct glspv_builder *builder,
                                                        const struct glspv_instruction *store)
{
    struct glspv_instruction *base = glspv_get_base_pointer(builder, store->operands[0]);
    return base->op == SpvOpVariable && !store->is_coherent &&
                   (base->is_local || base->operands[0] == SpvStorageClassPrivate)
               ? base
               : nullptr;
}

// The code after a loop without an exit is unreachable, and so has been dropped.
static bool is_endless_loop(const struct glspv_dependencies *dependencies, uint32_t node)
{
    const struct glspv_dependency_node *end = &dependencies->nodes.items[node];
    const struct glspv_dependency_node *opener = &dependencies->nodes.items[end->construct];
    bool has_exit = opener->instruction->jumps & GLSPV_JUMPS_BREAK;
    for (uint32_t edge = opener->first_dependency; edge && !has_exit;
         edge = dependencies->edges.items[edge].next)
        has_exit = dependencies->nodes.items[dependencies->edges.items[edge].node]
                       .instruction->operand_count;
    return !has_exit;
}

static bool is_terminator(const struct glspv_instruction *instruction)
{
    return instruction->behavior == GLSPV_BEHAVIOR_CONTROL && instruction->op < GLSPV_IR_IF;
}

static bool is_root(const struct glspv_optimizer *optimizer,
                    const struct glspv_dependencies *dependencies, uint32_t node)
{
    const struct glspv_instruction *instruction = dependencies->nodes.items[node].instruction;
    switch (instruction->op) {
    case SpvOpStore:
        return !find_unshared_variable(optimizer->builder, instruction);
    case SpvOpFunctionCall:
        return glspv_get_call_summary(optimizer, instruction)->has_effect ||
               glspv_get_call_summary(optimizer, instruction)->writes_parameters;
    case GLSPV_IR_COHERENT_READ:
        return dependencies->nodes.items[node].is_in_loop;
    case GLSPV_IR_END_LOOP:
        return is_endless_loop(dependencies, node);
    default:
        return instruction->behavior == GLSPV_BEHAVIOR_EFFECT || is_terminator(instruction);
    }
}

// Returns the index from which a void function's body has no effect, so that a `return` there is
// the same as reaching the end. The last instruction is not in that range.
static uint32_t find_effectless_suffix(const struct glspv_spirv_function *function)
{
    uint32_t start = function->body.count - 1;
    if (function->body.items[start]->op != SpvOpReturn)
        return start;
    for (; start; start--) {
        const struct glspv_instruction *instruction = function->body.items[start - 1];
        if (instruction->behavior == GLSPV_BEHAVIOR_EFFECT ||
            instruction->op == GLSPV_IR_END_LOOP ||
            (is_terminator(instruction) && instruction->op != SpvOpReturn))
            break;
    }
    return start;
}

typedef GLSPV_LIST(uint32_t) node_list;

// Also makes each variable depend on its stores that are not roots.
static void collect_roots(const struct glspv_optimizer *optimizer,
                          struct glspv_dependencies *dependencies,
                          const struct glspv_spirv_function *function, node_list *roots)
{
    uint32_t end = find_effectless_suffix(function);
    for (uint32_t i = 0; i < end; i++) {
        const struct glspv_instruction *instruction = function->body.items[i];
        if (instruction->behavior == GLSPV_BEHAVIOR_PURE)
            continue;
        if (is_root(optimizer, dependencies, instruction->scratch))
            GLSPV_PUSH(optimizer->ctx, *roots, instruction->scratch);
        else if (instruction->op == SpvOpStore)
            glspv_add_dependency(dependencies,
                                 find_unshared_variable(optimizer->builder, instruction),
                                 instruction->scratch);
    }
    // As in spirv-opt, a void function returns instead of ending in a loop without effects.
    const struct glspv_instruction *last = GLSPV_LAST(function->body);
    if (last->op == GLSPV_IR_END_LOOP &&
        glspv_get_opcode(optimizer->builder, function->definition->type) == SpvOpTypeVoid)
        return;
    if (is_root(optimizer, dependencies, last->scratch))
        GLSPV_PUSH(optimizer->ctx, *roots, last->scratch);
}

bool glspv_remove_dead_code(struct glspv_optimizer *optimizer)
{
    struct glspv_builder *builder = optimizer->builder;
    glspv_summarize_functions(optimizer);
    struct glspv_dependencies dependencies =
        glspv_analyze_dependencies(builder, optimizer->functions.items, optimizer->functions.count);
    node_list roots = {};
    for (uint32_t i = 0; i < optimizer->functions.count; i++)
        collect_roots(optimizer, &dependencies, optimizer->functions.items[i], &roots);
    for (uint32_t i = 0; i < roots.count; i++)
        glspv_mark_dependencies(&dependencies, roots.items[i]);

    bool has_changed = false;
    for (uint32_t i = 0, node = 1; i < optimizer->functions.count; i++) {
        glspv_instruction_list body = glspv_begin_rewrite(builder, optimizer->functions.items[i]);
        for (uint32_t k = 0; k < body.count; k++)
            if (dependencies.nodes.items[node++].is_marked)
                glspv_append_instruction(builder, body.items[k]);
        has_changed |= builder->current.body.count != body.count;
        if (glspv_is_reachable(builder))
            glspv_emit_terminator(builder, SpvOpReturn, GLSPV_NO_OPS);
        glspv_end_rewrite(builder);
    }
    return has_changed;
}
