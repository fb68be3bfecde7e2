// Copy propagation of arrays and structs. A variable that is only a copy of other memory is
// replaced by that memory, if nothing modifies it while the copy is in use:
//
//     Rig r = rig; ... r.bones[i]   ->   rig.bones[i]
//
// That includes the copy that is made for an argument which the callee only reads.
#include "optimizer/passes.h"

// Each write is compared with at most this many sources, so that the pass stays linear.
enum { MAX_WATCHED_COPIES = 16 };

// Positions are indices in the body.
struct variable_copy {
    const struct glspv_instruction *load; // of the source; null unless the variable is a candidate
    uint32_t loop_depth;                  // of its store
    uint32_t last_use;                    // or the end of the outermost later loop around that
    uint32_t first_modification;          // of the source
    bool is_passed, is_propagated;
};

struct copy_scan {
    struct glspv_optimizer *optimizer;
    const struct glspv_variable_usage *usages;
    struct variable_copy *copies;   // by variable index
    GLSPV_LIST(uint32_t) variables; // the candidates, in the order of their stores
    GLSPV_LIST(uint32_t) loop_ends; // of the loops around the current position
    struct variable_copy *watched[MAX_WATCHED_COPIES];
    uint32_t watched_count;
};

// A small struct or matrix with constant indices is better loaded once, and kept as values.
static bool is_candidate(const struct glspv_builder *builder,
                         const struct glspv_instruction *variable,
                         const struct glspv_variable_usage *usage)
{
    bool has_array = glspv_get_contents(builder, glspv_get_pointee_type(builder, variable->type)) &
                     GLSPV_ID_CONTAINS_ARRAY;
    return usage->store_count == 1 && usage->is_scoped && !usage->escapes &&
           (has_array || usage->has_dynamic_index || usage->is_passed);
}

static bool is_stable_load(const struct glspv_builder *builder,
                           const struct glspv_instruction *load)
{
    return load->op == SpvOpLoad && load->operand_count == 1 && !load->is_coherent &&
           glspv_get_opcode(builder, glspv_get_type_id(builder, load->operands[0])) ==
               SpvOpTypePointer &&
           !(glspv_get_contents(builder, load->type) & GLSPV_ID_CONTAINS_OPAQUE) &&
           (load->behavior == GLSPV_BEHAVIOR_PURE ||
            glspv_is_tracked_memory(builder, load->operands[0]));
}

// The source is watched from the store on, so the load must come directly before it.
static void record_store(struct copy_scan *scan, const struct glspv_instruction *store,
                         const struct glspv_instruction *previous)
{
    const struct glspv_builder *builder = scan->optimizer->builder;
    const struct glspv_instruction *variable =
        glspv_find_local_variable(builder, store->operands[0]);
    if (!variable || store->operands[1] != previous->id || !is_stable_load(builder, previous) ||
        !is_candidate(builder, variable, &scan->usages[variable->scratch]))
        return;
    struct variable_copy *copy = &scan->copies[variable->scratch];
    *copy = (struct variable_copy){.load = previous,
                                   .loop_depth = scan->loop_ends.count,
                                   .first_modification = UINT32_MAX,
                                   .is_passed = scan->usages[variable->scratch].is_passed};
    GLSPV_PUSH(builder->ctx, scan->variables, variable->scratch);
    if (previous->behavior != GLSPV_BEHAVIOR_PURE)
        scan->watched[scan->watched_count++] = copy;
}

// The oldest source counts as modified when the list is full.
static void record_modifications(struct copy_scan *scan, const struct glspv_instruction *effect,
                                 uint32_t position)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scan->watched_count; i++) {
        struct variable_copy *copy = scan->watched[i];
        if ((i == 0 && scan->watched_count == MAX_WATCHED_COPIES) ||
            glspv_may_modify(scan->optimizer, effect, copy->load->operands[0]))
            copy->first_modification = position;
        else
            scan->watched[count++] = copy;
    }
    scan->watched_count = count;
}

static void record_use(struct copy_scan *scan, glspv_id pointer, uint32_t position)
{
    const struct glspv_instruction *variable =
        glspv_find_local_variable(scan->optimizer->builder, pointer);
    struct variable_copy *copy = variable ? &scan->copies[variable->scratch] : nullptr;
    if (copy && copy->load)
        copy->last_use = scan->loop_ends.count > copy->loop_depth
                             ? scan->loop_ends.items[copy->loop_depth]
                             : position;
}

static void find_copies(struct copy_scan *scan, const glspv_instruction_list *body)
{
    for (uint32_t i = 0; i < body->count; i++) {
        const struct glspv_instruction *instruction = body->items[i];
        if (instruction->behavior == GLSPV_BEHAVIOR_EFFECT)
            record_modifications(scan, instruction, i);
        if (instruction->op == SpvOpStore && i)
            record_store(scan, instruction, body->items[i - 1]);
        else if (instruction->op == SpvOpLoad)
            record_use(scan, instruction->operands[0], i);
        else if (instruction->op == GLSPV_IR_LOOP)
            GLSPV_PUSH(
                scan->optimizer->ctx, scan->loop_ends,
                body->items[body->items[instruction->next_marker]->next_marker]->next_marker);
        else if (instruction->op == GLSPV_IR_END_LOOP)
            scan->loop_ends.count--;
        for (uint32_t k = 1; instruction->op == SpvOpFunctionCall && k < instruction->operand_count;
             k++)
            record_use(scan, instruction->operands[k], i);
    }
}

// An argument must be a whole variable or parameter in Function storage (SPIR-V 2.16.1).
static bool can_be_argument(const struct glspv_builder *builder,
                            const struct glspv_instruction *load)
{
    return glspv_get_opcode(builder, load->operands[0]) != SpvOpAccessChain &&
           glspv_get_pointer_storage(builder, load->operands[0]) == SpvStorageClassFunction;
}

// The uses of a copy become uses of its source, which may be an earlier copy.
static bool choose_copies(struct copy_scan *scan)
{
    const struct glspv_builder *builder = scan->optimizer->builder;
    bool has_any = false;
    for (uint32_t i = scan->variables.count; i-- > 0;) {
        struct variable_copy *copy = &scan->copies[scan->variables.items[i]];
        copy->is_propagated = copy->last_use < copy->first_modification &&
                              (!copy->is_passed || can_be_argument(builder, copy->load));
        has_any |= copy->is_propagated;
        const struct glspv_instruction *source =
            glspv_find_local_variable(builder, copy->load->operands[0]);
        if (!copy->is_propagated || !source)
            continue;
        struct variable_copy *earlier = &scan->copies[source->scratch];
        earlier->last_use = copy->last_use > earlier->last_use ? copy->last_use : earlier->last_use;
        earlier->is_passed |= copy->is_passed;
    }
    return has_any;
}

// The source's types may have another layout than the copy's.
static glspv_id emit_chain_from_source(struct glspv_builder *builder,
                                       const struct glspv_instruction *chain, glspv_id source)
{
    const struct glspv_instruction *base = glspv_get_instruction(builder, source);
    glspv_id type = glspv_get_pointee_type(builder, base->type);
    for (uint32_t i = 1; i < chain->operand_count; i++) {
        uint64_t member = 0;
        glspv_get_constant_bits(builder, chain->operands[i], &member);
        type = glspv_get_constituent_type(builder, type, (uint32_t)member);
    }
    struct glspv_operands operands = {};
    if (base->op == SpvOpAccessChain)
        glspv_push_instruction_operands(builder, &operands, base, 0);
    else
        glspv_push_operand(builder, &operands, source);
    glspv_push_instruction_operands(builder, &operands, chain, 1);
    builder->state.loc = chain->loc;
    struct glspv_instruction *result = glspv_emit_local(
        builder, GLSPV_BEHAVIOR_PURE, SpvOpAccessChain,
        glspv_intern_pointer_type(builder, glspv_get_pointer_storage(builder, source), type),
        operands);
    result->decorations = base->decorations & GLSPV_DECORATION_NONUNIFORM;
    return result->id;
}

// Returns true if the instruction is to be kept.
static bool redirect_access(struct copy_scan *scan, struct glspv_instruction *access)
{
    struct glspv_builder *builder = scan->optimizer->builder;
    struct glspv_instruction *variable = glspv_find_local_variable(builder, access->operands[0]);
    const struct variable_copy *copy = variable ? &scan->copies[variable->scratch] : nullptr;
    glspv_resolve_operands(builder, access);
    if (!copy || !copy->is_propagated)
        return true;
    if (access->op == SpvOpStore) {
        variable->replacement = copy->load->operands[0];
        return false;
    }
    if (access->op == SpvOpAccessChain) {
        access->replacement = emit_chain_from_source(builder, access, access->operands[0]);
        return false;
    }
    access->behavior = copy->load->behavior;
    builder->current.function->has_converting_loads |=
        glspv_get_pointee_type(builder, glspv_get_type_id(builder, access->operands[0])) !=
        access->type;
    return true;
}

bool glspv_propagate_copies(struct glspv_optimizer *optimizer,
                            struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = optimizer->builder;
    if (!glspv_has_variable_of(builder, function, SpvOpTypeMatrix, SpvOpTypeStruct))
        return false;
    struct copy_scan scan = {
        .optimizer = optimizer,
        .usages = glspv_analyze_variables(optimizer, function),
        .copies = GLSPV_NEW(optimizer->ctx, struct variable_copy, function->variables.count)};
    find_copies(&scan, &function->body);
    if (!choose_copies(&scan))
        return false;
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        if (!glspv_is_load_or_store(instruction) && instruction->op != SpvOpAccessChain)
            glspv_resolve_operands(builder, instruction);
        else if (!redirect_access(&scan, instruction))
            continue;
        glspv_append_instruction(builder, instruction);
    }
    glspv_end_rewrite(builder);
    uint32_t count = 0;
    for (uint32_t i = 0; i < function->variables.count; i++)
        if (!scan.copies[i].is_propagated)
            function->variables.items[count++] = function->variables.items[i];
    function->variables.count = count;
    return true;
}
