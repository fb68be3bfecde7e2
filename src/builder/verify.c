// Asserts the invariants of the IR (ir.h): nesting, reachability, scopes, phis and some types.
#include "builder/rewrite.h"

#ifdef NDEBUG
void glspv_verify_function([[maybe_unused]] struct glspv_builder *builder,
                           [[maybe_unused]] const struct glspv_spirv_function *function)
{
}
#else
#include <stdlib.h>

// An instruction's `scratch` is its index in the body.
struct verifier {
    const struct glspv_builder *builder;
    const struct glspv_spirv_function *function;
    uint32_t *scope_ends; // by index: the last index at which the value is visible
};

static bool is_in_list(const glspv_instruction_list *list,
                       const struct glspv_instruction *instruction)
{
    return instruction->scratch < list->count && list->items[instruction->scratch] == instruction;
}

static void number_instructions(const glspv_instruction_list *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        assert(list->items[i]->is_local && !list->items[i]->replacement);
        list->items[i]->scratch = i;
    }
}

static bool is_visible(const struct verifier *verifier, glspv_id id, uint32_t use_index)
{
    const struct glspv_spirv_function *function = verifier->function;
    const struct glspv_instruction *value = glspv_get_instruction(verifier->builder, id);
    if (!value->is_local)
        return id && !value->replacement;
    if (is_in_list(&function->variables, value) || is_in_list(&function->parameters, value))
        return true;
    return is_in_list(&function->body, value) && value->has_result && value->scratch < use_index &&
           use_index <= verifier->scope_ends[value->scratch];
}

static bool can_follow_marker(uint32_t op, uint32_t previous)
{
    switch (previous) {
    case GLSPV_IR_IF:
        return op == GLSPV_IR_ELSE;
    case GLSPV_IR_ELSE:
        return op == GLSPV_IR_END_IF;
    case GLSPV_IR_LOOP:
        return op == GLSPV_IR_LOOP_TEST;
    case GLSPV_IR_LOOP_TEST:
        return op == GLSPV_IR_CONTINUING;
    case GLSPV_IR_CONTINUING:
        return op == GLSPV_IR_END_LOOP;
    default:
        return op == GLSPV_IR_CASE || op == GLSPV_IR_END_SWITCH;
    }
}

// Verifies the nesting of the instructions from `index` up to the marker at `end`. Their values are
// visible up to `scope_end`.
static void verify_block(const struct verifier *verifier, uint32_t index, uint32_t end,
                         uint32_t scope_end)
{
    struct glspv_instruction *const *body = verifier->function->body.items;
    for (; index < end; index++) {
        verifier->scope_ends[index] = scope_end;
        if (!glspv_opens_construct(body[index])) {
            assert(!glspv_is_marker(body[index]));
            assert(body[index]->behavior != GLSPV_BEHAVIOR_CONTROL || index + 1 == end);
            continue;
        }
        for (; !glspv_closes_construct(body[index]); index = body[index]->next_marker) {
            uint32_t next = body[index]->next_marker;
            assert(next > index && next < end);
            assert(can_follow_marker(body[next]->op, body[index]->op));
            bool is_header = body[index]->op == GLSPV_IR_LOOP;
            verify_block(verifier, index + 1, next,
                         is_header ? body[body[next]->next_marker]->next_marker : next);
        }
    }
}

static void verify_phi(const struct verifier *verifier, const struct glspv_instruction *phi)
{
    const glspv_instruction_list *body = &verifier->function->body;
    const struct glspv_instruction *previous = body->items[phi->scratch - 1];
    assert(phi->operand_count && phi->operand_count % 2 == 0);
    assert(previous->op == SpvOpPhi ? previous->operand_count == phi->operand_count
                                    : glspv_is_marker(previous));
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        const struct glspv_instruction *source =
            glspv_get_instruction(verifier->builder, phi->operands[i + 1]);
        assert(is_in_list(body, source) && source->behavior == GLSPV_BEHAVIOR_CONTROL);
        assert(source->is_edge || phi->operands[i] == phi->id);
        assert(is_visible(verifier, phi->operands[i], source->scratch));
        assert(glspv_get_type_id(verifier->builder, phi->operands[i]) == phi->type);
    }
}

static void verify_types(const struct verifier *verifier,
                         const struct glspv_instruction *instruction)
{
    const struct glspv_builder *builder = verifier->builder;
    const uint32_t *operands = instruction->operands;
    if (instruction->op == SpvOpStore)
        assert(glspv_get_pointee_type(builder, glspv_get_type_id(builder, operands[0])) ==
               glspv_get_type_id(builder, operands[1]));
    if (instruction->op == SpvOpReturnValue)
        assert(glspv_get_type_id(builder, operands[0]) == verifier->function->definition->type);
    if (instruction->op == SpvOpAccessChain)
        assert(glspv_get_pointer_storage(builder, operands[0]) ==
               glspv_get_pointer_storage(builder, instruction->id));
    for (uint32_t i = 1; instruction->op == SpvOpFunctionCall && i < instruction->operand_count;
         i++)
        assert(glspv_get_type_id(builder, operands[i]) ==
               glspv_get_callee(builder, instruction)->parameters.items[i - 1]->type);
}

static void verify_operands(const struct verifier *verifier,
                            const struct glspv_instruction *instruction)
{
    bool may_use_variables = instruction->behavior != GLSPV_BEHAVIOR_PURE ||
                             instruction->op == SpvOpAccessChain || instruction->op == SpvOpLoad;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (glspv_is_literal(instruction, i))
            continue;
        assert(is_visible(verifier, instruction->operands[i], instruction->scratch));
        const struct glspv_instruction *base =
            glspv_get_base_pointer(verifier->builder, instruction->operands[i]);
        assert(may_use_variables || base->op != SpvOpVariable || !base->is_local);
    }
    verify_types(verifier, instruction);
}

// The table is not in the arena, so that assertions don't count towards the memory limit.
void glspv_verify_function(struct glspv_builder *builder,
                           const struct glspv_spirv_function *function)
{
    const glspv_instruction_list *body = &function->body;
    struct verifier verifier = {builder, function, calloc(body->count + 1, sizeof(uint32_t))};
    if (!verifier.scope_ends)
        glspv_abort_compilation(builder->ctx, GLSPV_ERROR_MEMORY);
    number_instructions(&function->parameters);
    number_instructions(&function->variables);
    number_instructions(body);
    verify_block(&verifier, 0, body->count, body->count);
    for (uint32_t i = 0; i < body->count; i++)
        (body->items[i]->op == SpvOpPhi ? verify_phi : verify_operands)(&verifier, body->items[i]);
    free(verifier.scope_ends);
}
#endif
