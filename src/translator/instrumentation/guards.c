// Loads, stores and calls under an l-value's guard.
#include "translator/instrumentation/hooks.h"
#include "translator/instrumentation/internal.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

// glspv_intern_zero() has no value for a reference, since SPIR-V has no constant for one.
static glspv_id emit_null_value(struct glspv_translator *translator, glspv_id type)
{
    struct glspv_builder *builder = translator->builder;
    if (glspv_get_instruction(builder, type)->op == SpvOpTypePointer)
        return glspv_emit_pure(builder, SpvOpBitcast, type,
                               GLSPV_OPS(glspv_intern_zero(
                                   builder, glspv_get_numeric_type_id(translator, GLSPV_UINT, 2))));
    uint32_t count = glspv_get_instruction(builder, type)->contents & GLSPV_ID_CONTAINS_POINTER
                         ? glspv_get_constituent_count(builder, type)
                         : 0;
    if (!count)
        return glspv_intern_zero(builder, type);
    struct glspv_operands constituents = {};
    for (uint32_t i = 0; i < count; i++)
        glspv_push_operand(
            builder, &constituents,
            emit_null_value(translator, glspv_get_constituent_type(builder, type, i)));
    return glspv_emit_construct(builder, type, constituents);
}

glspv_id glspv_instrument_load(struct glspv_translator *translator, struct glspv_lvalue lvalue)
{
    glspv_id guard = lvalue.guard;
    lvalue.guard = 0;
    // An image cannot be the result of a branch, so it is always loaded, and the call that uses it
    // is guarded.
    if (glspv_type_contains_opaque(lvalue.type))
        return glspv_load_lvalue(translator, &lvalue);
    glspv_begin_if(translator->builder, guard, 0);
    glspv_id value = glspv_load_lvalue(translator, &lvalue);
    glspv_id type = glspv_get_type_id(translator->builder, value);
    if (!(glspv_get_instruction(translator->builder, type)->contents & GLSPV_ID_CONTAINS_POINTER))
        return glspv_end_guard(translator->builder, guard, value);
    glspv_begin_else(translator->builder);
    return glspv_end_if_with_value(translator->builder, value, emit_null_value(translator, type));
}

// An unwritten output would be undefined, so it receives the zeroed value; a buffer is left
// unmodified.
void glspv_instrument_store(struct glspv_translator *translator, struct glspv_lvalue lvalue,
                            glspv_id value,
                            void (*store)(struct glspv_translator *, const struct glspv_lvalue *,
                                          glspv_id))
{
    glspv_id guard = lvalue.guard;
    lvalue.guard = 0;
    bool output = lvalue.storage == SpvStorageClassOutput;
    if (glspv_is_buffer_lvalue(&lvalue))
        guard = glspv_combine_guards(translator, guard,
                                     glspv_check_written_value(translator, "a buffer", &value));
    else if (output && !glspv_check_written_value(translator, "an output", &value) &&
             translator->checks->options.flush_nan)
        value = glspv_flush_nan(translator, value);
    glspv_begin_guard(translator->builder, guard);
    store(translator, &lvalue, value);
    glspv_end_guard(translator->builder, guard, 0);
}

// GLSL has no recursion, so one Private variable per parameter can pass its guard. Returns that
// variable, or 0 if no argument can have a guard.
static glspv_id get_guard_variable(struct glspv_translator *translator,
                                   const struct glspv_variable *parameter)
{
    bool guards = glspv_is_check_enabled(translator, GLSPV_CHECK_DESCRIPTORS) ||
                  translator->checks->options.robust == GLSPV_ROBUST_ZERO;
    if (!guards || !glspv_type_contains_opaque(parameter->type))
        return 0;
    glspv_id *variable = glspv_get_memo_slot(translator, GLSPV_MEMO_GUARD, parameter->index, 0);
    if (!*variable)
        *variable = glspv_declare_private_variable(translator, "glspv_guard",
                                                   glspv_intern_bool_type(translator->builder));
    return *variable;
}

void glspv_instrument_call(struct glspv_translator *translator,
                           const struct glspv_function *function,
                           const struct glspv_lvalue *arguments)
{
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        glspv_id variable = get_guard_variable(translator, function->parameters[i]);
        if (variable)
            glspv_store_variable(translator, variable, 0,
                                 arguments[i].guard ? arguments[i].guard
                                                    : glspv_intern_bool(translator->builder, true));
    }
}

glspv_id glspv_instrument_parameter(struct glspv_translator *translator,
                                    const struct glspv_variable *parameter)
{
    glspv_id variable = get_guard_variable(translator, parameter);
    return variable ? glspv_load_variable(translator, variable, 0) : 0;
}
