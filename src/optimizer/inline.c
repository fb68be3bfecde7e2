// Inlines the functions that are called once, and the small ones.
//
// Callers are processed before their callees, and each call is expanded recursively into the
// function that remains. So each instruction of the result is copied once.
#include "optimizer/copier.h"

enum {
    // The size in instructions, before any other pass, up to which every call is inlined.
    MAX_SIZE_FOR_SPEED = 96,
    MAX_SIZE_FOR_SIZE = 32,
    MAX_SIZE_WITH_HINT = 8192,

    MAX_CALL_DEPTH = 64,
    MAX_RETURN_COUNT = 32, // each can add two levels of nesting
    MAX_COUNTED_SIZE = 1 << 30,
};

struct inline_plan {
    uint32_t call_count;
    uint32_t size; // with the functions that are inlined into it
    bool is_inlined;
    bool is_still_called;
};

struct inliner {
    struct glspv_optimizer *optimizer;
    struct inline_plan *plans; // by function index
    uint32_t call_depth;
    bool has_changed;
};

static struct inline_plan *get_plan(const struct inliner *inliner,
                                    const struct glspv_spirv_function *function)
{
    return &inliner->plans[function->definition->function_index];
}

// The function's callees have been planned.
static void plan_function(const struct inliner *inliner,
                          const struct glspv_spirv_function *function)
{
    struct inline_plan *plan = get_plan(inliner, function);
    uint64_t size = function->body.count;
    for (uint32_t i = 0; i < function->callees.count; i++) {
        const struct inline_plan *callee = get_plan(inliner, function->callees.items[i]);
        size += callee->is_inlined ? callee->size : 0;
    }
    plan->size = size < MAX_COUNTED_SIZE ? (uint32_t)size : MAX_COUNTED_SIZE;
    uint32_t control = function->definition->operands[0];
    uint32_t max_size = control & SpvFunctionControlInlineMask ? MAX_SIZE_WITH_HINT
                        : inliner->optimizer->prefers_size     ? MAX_SIZE_FOR_SIZE
                                                               : MAX_SIZE_FOR_SPEED;
    plan->is_inlined = !(control & SpvFunctionControlDontInlineMask) &&
                       function->return_count <= MAX_RETURN_COUNT &&
                       (plan->size <= max_size || (plan->call_count == 1 && !function->is_root));
}

// Every block of a continue construct must reach the back edge (SPIR-V 2.11.1). So the construct
// can't end the invocation, or hold the unreachable blocks that a loop or a switch may leave.
static bool is_in_continuing(const struct glspv_builder *builder)
{
    for (uint32_t i = 0; i < builder->current.conditionals.count; i++)
        if (builder->current.conditionals.items[i].last_marker->op == GLSPV_IR_CONTINUING)
            return true;
    return false;
}

static bool can_inline_here(const struct inliner *inliner,
                            const struct glspv_spirv_function *callee)
{
    const struct glspv_builder *builder = inliner->optimizer->builder;
    uint32_t depth = builder->current.conditionals.count + callee->max_depth +
                     callee->return_count * (callee->max_depth + 1);
    return get_plan(inliner, callee)->is_inlined && inliner->call_depth < MAX_CALL_DEPTH &&
           depth < GLSPV_MAX_NESTING_DEPTH / 2 &&
           !((callee->ends_invocation || callee->has_loop_or_switch) && is_in_continuing(builder));
}

// An initializer applies at each call.
static void copy_variables(struct glspv_builder *builder, const struct glspv_spirv_function *callee)
{
    for (uint32_t i = 0; i < callee->variables.count; i++) {
        struct glspv_instruction *original = callee->variables.items[i];
        struct glspv_instruction *copy = glspv_clone_instruction(builder, original);
        copy->operand_count = 1;
        GLSPV_PUSH(builder->ctx, builder->current.function->variables, copy);
        original->scratch = copy->id;
        if (glspv_get_variable_initializer(original))
            glspv_write_variable(builder, copy->id, glspv_get_variable_initializer(original));
    }
}

// Returns the call's value, or 0 if the result type is void.
static glspv_id copy_body(struct glspv_copier *copier, const struct glspv_spirv_function *callee)
{
    struct glspv_builder *builder = copier->builder;
    const struct glspv_instruction *last = GLSPV_LAST(callee->body);
    if (callee->has_phis)
        glspv_demote_phis(copier, callee->body.count);
    if (callee->return_count == 1 && glspv_is_return(last)) {
        glspv_copy_instructions(copier, 0, callee->body.count - 1);
        return last->operand_count ? glspv_get_copied_id(builder, last->operands[0]) : 0;
    }
    glspv_id type = callee->definition->type;
    if (glspv_get_opcode(builder, type) != SpvOpTypeVoid) {
        copier->result = glspv_add_local_variable(builder, type, 0);
        glspv_get_instruction(builder, copier->result)->decorations |=
            callee->definition->decorations;
        glspv_write_variable(builder, copier->result, glspv_intern_zero(builder, type));
    }
    copier->exit_flag = glspv_add_flag_variable(builder);
    glspv_copy_instructions(copier, 0, callee->body.count);
    glspv_close_guards(copier);
    return copier->result ? glspv_read_variable(builder, copier->result) : 0;
}

static glspv_id inline_or_append_call(void *user_data, struct glspv_instruction *call)
{
    struct inliner *inliner = user_data;
    struct glspv_builder *builder = inliner->optimizer->builder;
    struct glspv_spirv_function *callee = glspv_get_callee(builder, call);
    if (!glspv_is_reachable(builder))
        return call->id;
    if (!can_inline_here(inliner, callee)) {
        get_plan(inliner, callee)->is_still_called = true;
        glspv_append_instruction(builder, call);
        return call->id;
    }
    inliner->has_changed = true;
    builder->current.function->has_converting_loads |= callee->has_converting_loads;
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        callee->parameters.items[i]->scratch = call->operands[1 + i];
    copy_variables(builder, callee);
    struct glspv_copier copier = {.builder = builder,
                                  .instructions = callee->body.items,
                                  .returns_are_exits = true,
                                  .append_call = inline_or_append_call,
                                  .user_data = inliner};
    inliner->call_depth++;
    glspv_id result = copy_body(&copier, callee);
    inliner->call_depth--;
    return result;
}

static void inline_calls(struct inliner *inliner, struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = inliner->optimizer->builder;
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        glspv_resolve_operands(builder, instruction);
        if (instruction->op == SpvOpPhi)
            glspv_remove_unreachable_inputs(builder, instruction);
        if (instruction->op != SpvOpFunctionCall) {
            glspv_append_instruction(builder, instruction);
            continue;
        }
        glspv_id result = inline_or_append_call(inliner, instruction);
        instruction->replacement = result == instruction->id ? 0 : result;
    }
    glspv_end_rewrite(builder);
}

bool glspv_inline_functions(struct glspv_optimizer *optimizer)
{
    const struct glspv_builder *builder = optimizer->builder;
    if (builder->functions.count == 1)
        return false;
    struct inliner inliner = {
        .optimizer = optimizer,
        .plans = GLSPV_NEW(optimizer->ctx, struct inline_plan, builder->functions.count)};
    struct glspv_spirv_function **functions = optimizer->functions.items;
    for (uint32_t i = 0; i < optimizer->functions.count; i++)
        for (uint32_t k = 0; k < functions[i]->callees.count; k++)
            get_plan(&inliner, functions[i]->callees.items[k])->call_count++;
    for (uint32_t i = optimizer->functions.count; i-- > 0;)
        plan_function(&inliner, functions[i]);
    uint32_t remaining_count = 0;
    for (uint32_t i = 0; i < optimizer->functions.count; i++) {
        if (!functions[i]->is_root && !get_plan(&inliner, functions[i])->is_still_called)
            continue;
        functions[remaining_count++] = functions[i];
        if (functions[i]->callees.count)
            inline_calls(&inliner, functions[i]);
    }
    optimizer->functions.count = remaining_count;
    return inliner.has_changed;
}
