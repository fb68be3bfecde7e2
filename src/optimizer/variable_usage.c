// Finds how a function uses each of its variables.
#include "optimizer/passes.h"

// What an access chain selects. It is kept in the chain's `scratch`.
enum path_kind : uint32_t { CONSTANT_PATH, DYNAMIC_COMPONENT_PATH, DYNAMIC_PATH };

struct usage_scan {
    struct glspv_optimizer *optimizer;
    struct glspv_variable_usage *usages;
    GLSPV_LIST(uint32_t) scopes; // the number of the open scope at each depth
    uint32_t scope_count;
};

static void record_chain(struct usage_scan *scan, struct glspv_instruction *chain)
{
    const struct glspv_builder *builder = scan->optimizer->builder;
    const struct glspv_instruction *variable =
        glspv_find_local_variable(builder, chain->operands[0]);
    if (!variable)
        return;
    struct glspv_variable_usage *usage = &scan->usages[variable->scratch];
    if (variable->id != chain->operands[0]) {
        usage->escapes = true;
        return;
    }
    chain->scratch = CONSTANT_PATH;
    glspv_id type = glspv_get_pointee_type(builder, variable->type);
    for (uint32_t i = 1; i < chain->operand_count && chain->scratch == CONSTANT_PATH; i++) {
        uint64_t index = 0;
        if (glspv_get_constant_bits(builder, chain->operands[i], &index) &&
            index < glspv_get_constituent_count(builder, type)) {
            type = glspv_get_constituent_type(builder, type, (uint32_t)index);
            continue;
        }
        chain->scratch = glspv_get_opcode(builder, type) == SpvOpTypeVector ? DYNAMIC_COMPONENT_PATH
                                                                            : DYNAMIC_PATH;
        usage->has_dynamic_first_index |= i == 1;
    }
}

static void record_scope(struct usage_scan *scan, struct glspv_variable_usage *usage,
                         bool is_whole_store)
{
    if (!usage->is_accessed) {
        usage->is_accessed = true;
        usage->is_scoped = is_whole_store;
        usage->scope_depth = is_whole_store ? scan->scopes.count - 1 : 0;
        usage->scope_number = scan->scopes.items[usage->scope_depth];
    } else if (usage->scope_depth >= scan->scopes.count ||
               scan->scopes.items[usage->scope_depth] != usage->scope_number) {
        usage->is_scoped = false;
        usage->scope_depth = usage->scope_number = 0;
    }
}

static void record_access(struct usage_scan *scan, const struct glspv_instruction *access)
{
    const struct glspv_builder *builder = scan->optimizer->builder;
    const struct glspv_instruction *variable =
        glspv_find_local_variable(builder, access->operands[0]);
    if (!variable)
        return;
    struct glspv_variable_usage *usage = &scan->usages[variable->scratch];
    const struct glspv_instruction *pointer = glspv_get_instruction(builder, access->operands[0]);
    bool is_store = access->op == SpvOpStore, is_whole = pointer == variable;
    record_scope(scan, usage, is_store && is_whole);
    usage->escapes |= access->is_coherent;
    usage->store_count += is_store;
    usage->whole_access_count += is_whole;
    if (is_whole)
        return;
    usage->has_partial_access = true;
    usage->has_partial_store |= is_store;
    usage->has_dynamic_index |=
        pointer->scratch == DYNAMIC_PATH || (is_store && pointer->scratch != CONSTANT_PATH);
}

static void record_operands(struct usage_scan *scan, const struct glspv_instruction *instruction)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const struct glspv_instruction *variable =
            glspv_is_literal(instruction, i)
                ? nullptr
                : glspv_find_local_variable(scan->optimizer->builder, instruction->operands[i]);
        if (!variable)
            continue;
        struct glspv_variable_usage *usage = &scan->usages[variable->scratch];
        record_scope(scan, usage, false);
        if (instruction->op == SpvOpFunctionCall && instruction->operands[i] == variable->id &&
            !glspv_get_call_summary(scan->optimizer, instruction)->writes_parameter[i - 1])
            usage->is_passed = true;
        else
            usage->escapes = true;
    }
}

static void record_marker(struct usage_scan *scan, const struct glspv_instruction *marker)
{
    scan->scopes.count -= !glspv_opens_construct(marker);
    if (!glspv_closes_construct(marker))
        GLSPV_PUSH(scan->optimizer->ctx, scan->scopes, ++scan->scope_count);
}

struct glspv_variable_usage *glspv_analyze_variables(struct glspv_optimizer *optimizer,
                                                     const struct glspv_spirv_function *function)
{
    glspv_summarize_functions(optimizer);
    struct usage_scan scan = {.optimizer = optimizer,
                              .usages = GLSPV_NEW(optimizer->ctx, struct glspv_variable_usage,
                                                  function->variables.count)};
    GLSPV_PUSH(optimizer->ctx, scan.scopes, 0);
    for (uint32_t i = 0; i < function->variables.count; i++) {
        function->variables.items[i]->scratch = i;
        scan.usages[i].escapes = function->variables.items[i]->is_annotated;
    }
    for (uint32_t i = 0; i < function->body.count; i++) {
        struct glspv_instruction *instruction = function->body.items[i];
        if (glspv_is_load_or_store(instruction))
            record_access(&scan, instruction);
        else if (instruction->op == SpvOpAccessChain)
            record_chain(&scan, instruction);
        else if (glspv_is_marker(instruction))
            record_marker(&scan, instruction);
        else if (instruction->behavior != GLSPV_BEHAVIOR_PURE && instruction->op != SpvOpPhi)
            record_operands(&scan, instruction);
    }
    return scan.usages;
}

bool glspv_has_variable_of(const struct glspv_builder *builder,
                           const struct glspv_spirv_function *function, uint32_t first_op,
                           uint32_t last_op)
{
    for (uint32_t i = 0; i < function->variables.count; i++) {
        uint32_t op = glspv_get_opcode(
            builder, glspv_get_pointee_type(builder, function->variables.items[i]->type));
        if (op >= first_op && op <= last_op)
            return true;
    }
    return false;
}
