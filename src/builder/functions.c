// Declares functions, and opens their bodies for emitting or rewriting.
#include "builder/internal.h"

enum { INITIAL_BODY_CAPACITY = 256 };

// The builder's state before a body was opened.
struct glspv_suspended_function {
    struct glspv_open_function current;
    struct glspv_emit_state state;
};

struct glspv_spirv_function *glspv_declare_spirv_function(struct glspv_builder *builder,
                                                          glspv_id result,
                                                          struct glspv_operands parameter_types)
{
    glspv_check_spirv_limit(builder, parameter_types.count, 255, "parameters of a function");
    glspv_operand buffer[8] = {result};
    struct glspv_operands signature = {buffer, 1, GLSPV_COUNT(buffer)};
    glspv_push_operands(builder, &signature, parameter_types);
    glspv_id type = glspv_intern_global(builder, SpvOpTypeFunction, 0, signature);
    struct glspv_spirv_function *function = GLSPV_NEW(builder->ctx, struct glspv_spirv_function, 1);
    function->definition = glspv_create_instruction(
        builder, SpvOpFunction, result, GLSPV_OPS(GLSPV_LITERAL(SpvFunctionControlMaskNone), type));
    function->definition->function_index = builder->functions.count;
    for (uint32_t i = 0; i < parameter_types.count; i++) {
        struct glspv_instruction *parameter = glspv_create_instruction(
            builder, SpvOpFunctionParameter, (glspv_id)parameter_types.items[i], GLSPV_NO_OPS);
        parameter->is_local = true;
        GLSPV_PUSH(builder->ctx, function->parameters, parameter);
    }
    GLSPV_PUSH(builder->ctx, builder->functions, function);
    return function;
}

// A body grows in a buffer that all functions share, and is copied out at its final size.
glspv_instruction_list glspv_begin_rewrite(struct glspv_builder *builder,
                                           struct glspv_spirv_function *function)
{
    GLSPV_PUSH(builder->ctx, builder->suspended,
               ((struct glspv_suspended_function){builder->current, builder->state}));
    builder->current = (struct glspv_open_function){.function = function,
                                                    .body = builder->spare.body,
                                                    .conditionals = builder->spare.conditionals,
                                                    .is_reachable = true,
                                                    .block_start = builder->instructions.count};
    builder->spare = (struct glspv_open_function){};
    builder->state = (struct glspv_emit_state){.loc = builder->state.loc};
    if (!builder->current.body.capacity)
        GLSPV_RESERVE(builder->ctx, builder->current.body, INITIAL_BODY_CAPACITY);
    function->return_count = function->max_depth = 0;
    function->ends_invocation = false;
    return function->body;
}

void glspv_end_rewrite(struct glspv_builder *builder)
{
    assert(!builder->current.conditionals.count);
    glspv_instruction_list *body = &builder->current.function->body;
    body->count = builder->current.body.count;
    if (body->count > body->capacity) {
        body->capacity = body->count;
        body->items = glspv_alloc_unzeroed(builder->ctx, body->count * sizeof *body->items);
    }
    assert(body->count);
    memcpy(body->items, builder->current.body.items, body->count * sizeof *body->items);
    builder->spare = builder->current;
    builder->spare.body.count = 0;
    builder->current = GLSPV_LAST(builder->suspended).current;
    builder->state = GLSPV_LAST(builder->suspended).state;
    builder->suspended.count--;
}

void glspv_begin_spirv_function(struct glspv_builder *builder,
                                struct glspv_spirv_function *function)
{
    assert(!function->body.count);
    glspv_begin_rewrite(builder, function);
}

void glspv_end_spirv_function(struct glspv_builder *builder)
{
    const struct glspv_spirv_function *function = builder->current.function;
    glspv_id result = function->definition->type;
    if (glspv_get_opcode(builder, result) == SpvOpTypeVoid)
        glspv_emit_terminator(builder, SpvOpReturn, GLSPV_NO_OPS);
    else if (glspv_is_reachable(builder))
        glspv_emit_terminator(builder, SpvOpReturnValue,
                              GLSPV_OPS(glspv_intern_zero(builder, result)));
    glspv_end_rewrite(builder);
    glspv_verify_function(builder, function);
}
