// Promotes variables to SSA values.
//
// A first scan lists, for each construct, the variables that it stores to and that outlive it. The
// rewrite keeps each variable's current value, records those of a construct's variables on every
// edge into one of its blocks, and makes a phi where they differ. A variable that is read before
// any store is zero.
#include "optimizer/passes.h"

// The phis' operands are limited to a multiple of the module's size, plus a constant. The
// variables that would exceed that stay in memory.
enum { OPERAND_LIMIT_FACTOR = 4, OPERAND_LIMIT_BASE = 8192 };

typedef GLSPV_LIST(uint32_t) index_list;

// Edges into one block. Each is its control instruction's id, then a value for each variable.
typedef GLSPV_LIST(glspv_id) edge_list;

struct construct {
    uint32_t parent;
    uint32_t depth, start;
    uint32_t edge_count;
    uint32_t break_target, loop; // itself or an outer construct
    index_list variables;

    // During the rewrite.
    const struct glspv_instruction *opener;
    glspv_id *entry_values, *header_phis;
    edge_list merge_edges, continue_edges;
    bool has_default;
};

struct promoted_variable {
    bool is_promoted;
    uint32_t last_store; // one more than its index in the body
    glspv_id value;      // 0 before any store
};

struct promoter {
    struct glspv_builder *builder;
    struct glspv_spirv_function *function;
    struct promoted_variable *variables;
    GLSPV_LIST(struct construct) constructs; // the first stands for the function
    uint32_t current, next_construct;
};

// An aggregate is promoted only as a whole value that needs no phi: SPIRV-Cross writes invalid HLSL
// for a phi of a struct.
static bool accepts_phis(const struct glspv_builder *builder, glspv_id type)
{
    return !glspv_is_aggregate_id(builder, type) &&
           !(glspv_get_contents(builder, type) & GLSPV_ID_CONTAINS_OPAQUE);
}

static glspv_id get_variable_type(const struct promoter *promoter, uint32_t variable)
{
    return glspv_get_pointee_type(promoter->builder,
                                  promoter->function->variables.items[variable]->type);
}

// Returns the index of the promoted variable that `pointer` refers to, or UINT32_MAX.
static uint32_t find_promoted(const struct promoter *promoter, glspv_id pointer)
{
    const struct glspv_instruction *variable =
        glspv_find_local_variable(promoter->builder, pointer);
    return variable && promoter->variables[variable->scratch].is_promoted ? variable->scratch
                                                                          : UINT32_MAX;
}

struct variable_store {
    uint32_t variable, construct, position;
};

typedef GLSPV_LIST(struct variable_store) store_list;

static void add_construct(struct promoter *promoter, const struct glspv_instruction *opener,
                          uint32_t position)
{
    const struct construct *outer = &promoter->constructs.items[promoter->current];
    uint32_t index = promoter->constructs.count;
    struct construct construct = {.parent = promoter->current,
                                  .depth = outer->depth + 1,
                                  .start = position,
                                  .break_target =
                                      opener->op == GLSPV_IR_IF ? outer->break_target : index,
                                  .loop = opener->op == GLSPV_IR_LOOP ? index : outer->loop,
                                  .opener = opener};
    GLSPV_PUSH(promoter->builder->ctx, promoter->constructs, construct);
    promoter->current = index;
}

static store_list scan_constructs(struct promoter *promoter)
{
    store_list stores = {};
    GLSPV_PUSH(promoter->builder->ctx, promoter->constructs, (struct construct){});
    for (uint32_t i = 0; i < promoter->function->body.count; i++) {
        const struct glspv_instruction *instruction = promoter->function->body.items[i];
        struct construct *current = &promoter->constructs.items[promoter->current];
        if (instruction->op == SpvOpStore && promoter->current) {
            struct variable_store store = {find_promoted(promoter, instruction->operands[0]),
                                           promoter->current, i};
            if (store.variable != UINT32_MAX)
                GLSPV_PUSH(promoter->builder->ctx, stores, store);
        } else if (glspv_opens_construct(instruction)) {
            add_construct(promoter, instruction, i);
        } else if (glspv_is_marker(instruction)) {
            current->edge_count++;
            promoter->current =
                glspv_closes_construct(instruction) ? current->parent : promoter->current;
        } else if (instruction->op == GLSPV_IR_BREAK) {
            promoter->constructs.items[current->break_target].edge_count++;
        } else if (instruction->op == GLSPV_IR_CONTINUE) {
            promoter->constructs.items[current->loop].edge_count++;
        }
    }
    return stores;
}

// A construct that began before the variable's previous store lists the variable already.
static void list_stored_variables(struct promoter *promoter, store_list stores,
                                  const struct glspv_variable_usage *usages,
                                  uint64_t *operand_count)
{
    uint64_t limit =
        OPERAND_LIMIT_BASE + (uint64_t)OPERAND_LIMIT_FACTOR * promoter->builder->instructions.count;
    for (uint32_t i = 0; i < stores.count; i++) {
        struct variable_store store = stores.items[i];
        struct promoted_variable *variable = &promoter->variables[store.variable];
        for (struct construct *construct = &promoter->constructs.items[store.construct];
             variable->is_promoted && construct->depth > usages[store.variable].scope_depth &&
             construct->start >= variable->last_store;
             construct = &promoter->constructs.items[construct->parent]) {
            variable->is_promoted =
                *operand_count + construct->edge_count <= limit &&
                accepts_phis(promoter->builder, get_variable_type(promoter, store.variable));
            if (!variable->is_promoted)
                break;
            *operand_count += construct->edge_count;
            GLSPV_PUSH(promoter->builder->ctx, construct->variables, store.variable);
        }
        variable->last_store = store.position + 1;
    }
}

static glspv_id get_value(struct promoter *promoter, uint32_t variable)
{
    glspv_id *value = &promoter->variables[variable].value;
    if (!*value)
        *value = glspv_intern_zero(promoter->builder, get_variable_type(promoter, variable));
    return *value;
}

static void set_values(struct promoter *promoter, const struct construct *construct,
                       const glspv_id *values)
{
    for (uint32_t i = 0; i < construct->variables.count; i++)
        promoter->variables[construct->variables.items[i]].value = values[i];
}

static void record_edge(struct promoter *promoter, const struct construct *construct,
                        edge_list *edges, const struct glspv_instruction *control)
{
    if (!construct->variables.count || !control->is_edge)
        return;
    GLSPV_PUSH(promoter->builder->ctx, *edges, control->id);
    for (uint32_t i = 0; i < construct->variables.count; i++)
        GLSPV_PUSH(promoter->builder->ctx, *edges,
                   get_value(promoter, construct->variables.items[i]));
}

// Records the edge from a switch's header.
static void record_switch_edge(struct promoter *promoter, const struct construct *construct,
                               edge_list *edges)
{
    set_values(promoter, construct, construct->entry_values);
    record_edge(promoter, construct, edges, construct->opener);
}

static glspv_id emit_variable_phi(struct promoter *promoter, uint32_t variable,
                                  struct glspv_operands operands)
{
    return glspv_emit_phi(promoter->builder, get_variable_type(promoter, variable), operands,
                          promoter->function->variables.items[variable]->decorations)
        ->id;
}

// `visible_values` has a value for each variable that is in scope in the new block.
static void merge_edges(struct promoter *promoter, const struct construct *construct,
                        edge_list edges, const glspv_id *visible_values)
{
    uint32_t stride = construct->variables.count + 1;
    glspv_operand buffer[8];
    struct glspv_operands operands = {buffer, 0, GLSPV_COUNT(buffer)};
    for (uint32_t i = 0; edges.count && i < construct->variables.count; i++) {
        glspv_id value = edges.items[1 + i];
        bool requires_phi =
            value != visible_values[i] && glspv_get_instruction(promoter->builder, value)->is_local;
        operands.count = 0;
        for (uint32_t edge = 0; edge < edges.count; edge += stride) {
            requires_phi |= edges.items[edge + 1 + i] != value;
            glspv_push_operand(promoter->builder, &operands, edges.items[edge + 1 + i]);
            glspv_push_operand(promoter->builder, &operands, edges.items[edge]);
        }
        uint32_t variable = construct->variables.items[i];
        promoter->variables[variable].value =
            requires_phi ? emit_variable_phi(promoter, variable, operands) : value;
    }
}

// A header's phis get their second pair of operands at the loop's end.
static void enter_construct(struct promoter *promoter)
{
    promoter->current = ++promoter->next_construct;
    struct construct *construct = &promoter->constructs.items[promoter->current];
    index_list *variables = &construct->variables;
    uint32_t count = 0;
    for (uint32_t i = 0; i < variables->count; i++)
        if (promoter->variables[variables->items[i]].is_promoted)
            variables->items[count++] = variables->items[i];
    variables->count = count;
    construct->entry_values = GLSPV_NEW(promoter->builder->ctx, glspv_id, 2 * (uint64_t)count);
    construct->header_phis = construct->entry_values + count;
    for (uint32_t i = 0; i < count; i++) {
        glspv_id value = construct->entry_values[i] = get_value(promoter, variables->items[i]);
        if (construct->opener->op == GLSPV_IR_LOOP)
            promoter->variables[variables->items[i]].value = construct->header_phis[i] =
                emit_variable_phi(promoter, variables->items[i],
                                  GLSPV_OPS(value, construct->opener->id, value, 0));
    }
}

static void complete_header_phis(struct promoter *promoter, const struct construct *loop,
                                 const struct glspv_instruction *end)
{
    for (uint32_t i = 0; i < loop->variables.count; i++) {
        struct glspv_instruction *phi =
            glspv_get_instruction(promoter->builder, loop->header_phis[i]);
        phi->operands[2] = end->is_edge ? get_value(promoter, loop->variables.items[i]) : phi->id;
        phi->operands[3] = end->id;
    }
}

// `marker` has been appended.
static void pass_marker(struct promoter *promoter, const struct glspv_instruction *marker)
{
    struct construct *construct = &promoter->constructs.items[promoter->current];
    edge_list case_edges = {};
    switch (marker->op) {
    case GLSPV_IR_LOOP_TEST:
    case GLSPV_IR_END_LOOP:
        if (marker->operand_count)
            record_edge(promoter, construct, &construct->merge_edges, marker);
        if (marker->op == GLSPV_IR_END_LOOP)
            complete_header_phis(promoter, construct, marker);
        break;
    case GLSPV_IR_CONTINUING:
        record_edge(promoter, construct, &construct->continue_edges, marker);
        merge_edges(promoter, construct, construct->continue_edges, construct->header_phis);
        break;
    case GLSPV_IR_CASE:
        construct->has_default |= marker->operands[0];
        record_edge(promoter, construct, &case_edges, marker);
        record_switch_edge(promoter, construct, &case_edges);
        merge_edges(promoter, construct, case_edges, construct->entry_values);
        break;
    default:
        record_edge(promoter, construct, &construct->merge_edges, marker);
        if (marker->op == GLSPV_IR_ELSE)
            set_values(promoter, construct, construct->entry_values);
        if (marker->op == GLSPV_IR_END_SWITCH && !construct->has_default)
            record_switch_edge(promoter, construct, &construct->merge_edges);
    }
    if (glspv_closes_construct(marker)) {
        merge_edges(promoter, construct, construct->merge_edges, construct->entry_values);
        promoter->current = construct->parent;
    }
}

static void pass_control(struct promoter *promoter, const struct glspv_instruction *control)
{
    struct construct *constructs = promoter->constructs.items,
                     *current = &constructs[promoter->current];
    promoter->builder->state.loc = control->loc;
    if (glspv_opens_construct(control)) {
        enter_construct(promoter);
    } else if (glspv_is_marker(control)) {
        pass_marker(promoter, control);
    } else if (control->op == GLSPV_IR_BREAK) {
        struct construct *target = &constructs[current->break_target];
        record_edge(promoter, target, &target->merge_edges, control);
    } else if (control->op == GLSPV_IR_CONTINUE) {
        struct construct *target = &constructs[current->loop];
        record_edge(promoter, target, &target->continue_edges, control);
    }
}

// Only the last index, which selects a vector's component, may be dynamic.
static glspv_id load_part(struct glspv_builder *builder, glspv_id value,
                          const struct glspv_instruction *chain)
{
    for (uint32_t i = 1; i < chain->operand_count; i++) {
        uint64_t index = 0;
        glspv_id type = glspv_get_type_id(builder, value);
        if (glspv_get_constant_bits(builder, chain->operands[i], &index) &&
            index < glspv_get_constituent_count(builder, type))
            value = glspv_emit_extract(builder, value, (uint32_t)index);
        else
            value = glspv_emit_pure(builder, SpvOpVectorExtractDynamic,
                                    glspv_get_constituent_type(builder, type, 0),
                                    GLSPV_OPS(value, chain->operands[i]));
    }
    return value;
}

static glspv_id store_part(struct glspv_builder *builder, glspv_id composite,
                           const struct glspv_instruction *chain, glspv_id part)
{
    glspv_operand buffer[4] = {part, composite};
    struct glspv_operands operands = {buffer, 2, GLSPV_COUNT(buffer)};
    for (uint32_t i = 1; i < chain->operand_count; i++) {
        uint64_t index = 0;
        glspv_get_constant_bits(builder, chain->operands[i], &index);
        glspv_push_operand(builder, &operands, GLSPV_LITERAL(index));
    }
    return glspv_emit_pure(builder, SpvOpCompositeInsert, glspv_get_type_id(builder, composite),
                           operands);
}

static void promote_access(struct promoter *promoter, struct glspv_instruction *access,
                           uint32_t variable)
{
    struct glspv_builder *builder = promoter->builder;
    const struct glspv_instruction *pointer = glspv_get_instruction(builder, access->operands[0]);
    bool is_whole = pointer->op == SpvOpVariable;
    if (!is_whole) {
        glspv_inherit_state(builder, promoter->function->variables.items[variable]);
        builder->state.loc = access->loc;
    }
    if (access->op == SpvOpLoad)
        access->replacement = is_whole ? get_value(promoter, variable)
                                       : load_part(builder, get_value(promoter, variable), pointer);
    else
        promoter->variables[variable].value =
            is_whole
                ? access->operands[1]
                : store_part(builder, get_value(promoter, variable), pointer, access->operands[1]);
}

static void rewrite_body(struct promoter *promoter)
{
    struct glspv_builder *builder = promoter->builder;
    glspv_instruction_list body = glspv_begin_rewrite(builder, promoter->function);
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        glspv_resolve_operands(builder, instruction);
        bool is_chain = instruction->op == SpvOpAccessChain;
        uint32_t variable = is_chain || glspv_is_load_or_store(instruction)
                                ? find_promoted(promoter, instruction->operands[0])
                                : UINT32_MAX;
        if (variable == UINT32_MAX)
            glspv_append_instruction(builder, instruction);
        else if (!is_chain)
            promote_access(promoter, instruction, variable);
        if (instruction->behavior == GLSPV_BEHAVIOR_CONTROL)
            pass_control(promoter, instruction);
    }
    glspv_end_rewrite(builder);
}

static bool can_promote(const struct glspv_builder *builder, glspv_id type,
                        const struct glspv_variable_usage *usage)
{
    return !usage->escapes && !usage->is_passed && !usage->has_dynamic_index &&
           !(usage->has_partial_store && !accepts_phis(builder, type));
}

static bool has_promoted_variable(const struct promoter *promoter)
{
    for (uint32_t i = 0; i < promoter->function->variables.count; i++)
        if (promoter->variables[i].is_promoted)
            return true;
    return false;
}

bool glspv_promote_variables(struct glspv_optimizer *optimizer,
                             struct glspv_spirv_function *function)
{
    glspv_instruction_list *variables = &function->variables;
    if (!variables->count)
        return false;
    const struct glspv_variable_usage *usages = glspv_analyze_variables(optimizer, function);
    struct promoter promoter = {
        .builder = optimizer->builder,
        .function = function,
        .variables = GLSPV_NEW(optimizer->ctx, struct promoted_variable, variables->count)};
    for (uint32_t i = 0; i < variables->count; i++)
        promoter.variables[i] = (struct promoted_variable){
            .is_promoted =
                can_promote(promoter.builder, get_variable_type(&promoter, i), &usages[i]),
            .value = glspv_get_variable_initializer(variables->items[i])};
    if (has_promoted_variable(&promoter))
        list_stored_variables(&promoter, scan_constructs(&promoter), usages,
                              &optimizer->phi_operand_count);
    if (!has_promoted_variable(&promoter))
        return false;
    rewrite_body(&promoter);
    uint32_t count = 0;
    for (uint32_t i = 0; i < variables->count; i++)
        if (!promoter.variables[i].is_promoted)
            variables->items[count++] = variables->items[i];
    variables->count = count;
    return true;
}
