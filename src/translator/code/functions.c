// Function definitions: one for each specialization that a call needs (calls.c).
#include "translator/code/code.h"
#include "translator/debug/debug.h"
#include "translator/instrumentation/hooks.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

enum { MAX_DEBUG_NAME_LENGTH = 1024 };

static const char *get_debug_name(const struct glspv_translator *translator,
                                  const struct glspv_function *function)
{
    if (function == translator->unit->entry || translator->options->names == GLSPV_NAMES_STRIP)
        return translator->options->entry_point;
    return glspv_mangle_function_name(translator->ctx, function, MAX_DEBUG_NAME_LENGTH);
}

struct glspv_function_specialization *
glspv_add_specialization(struct glspv_translator *translator, const struct glspv_function *function,
                         const struct glspv_lvalue *arguments, struct glspv_operands types)
{
    static const uint32_t controls[] = {[GLSPV_ALWAYS_INLINED] = SpvFunctionControlInlineMask,
                                        [GLSPV_NEVER_INLINED] = SpvFunctionControlDontInlineMask,
                                        [GLSPV_ALWAYS_INLINED | GLSPV_NEVER_INLINED] = 0};
    struct glspv_builder *builder = translator->builder;
    struct glspv_function_specialization *specialization =
        GLSPV_NEW(translator->ctx, struct glspv_function_specialization, 1);
    *specialization = (struct glspv_function_specialization){
        .function = function,
        .spirv_function = glspv_declare_spirv_function(
            builder, glspv_get_logical_type(translator, function->result), types),
        .opaque = arguments,
        .next_of_function = translator->specializations[function->index]};
    translator->specializations[function->index] = specialization;
    glspv_set_function_control(specialization->spirv_function, controls[function->inlining]);
    glspv_id id = glspv_get_spirv_function_id(specialization->spirv_function);
    glspv_emit_debug_name(translator, id, GLSPV_NO_MEMBER, get_debug_name(translator, function));
    if (glspv_is_relaxed_precision(function->precision, function->result))
        glspv_add_decoration(builder, id, GLSPV_NO_MEMBER, SpvDecorationRelaxedPrecision);
    if (!function->imported)
        GLSPV_PUSH(translator->ctx, translator->queue, specialization);
    return specialization;
}

static bool has_parameter_types(const struct glspv_spirv_function *function,
                                struct glspv_operands types)
{
    if (function->parameters.count != types.count)
        return false;
    for (uint32_t i = 0; i < types.count; i++)
        if (function->parameters.items[i]->type != types.items[i])
            return false;
    return true;
}

static bool has_opaque_arguments(const struct glspv_function_specialization *specialization,
                                 const struct glspv_lvalue *arguments)
{
    for (uint32_t i = 0; i < specialization->function->parameter_count; i++)
        if (glspv_type_contains_opaque(specialization->function->parameters[i]->type) &&
            (specialization->opaque[i].flags != arguments[i].flags ||
             !glspv_is_same_heap_path(&specialization->opaque[i], &arguments[i])))
            return false;
    return true;
}

struct glspv_spirv_function *glspv_specialize_function(struct glspv_translator *translator,
                                                       const struct glspv_function *function,
                                                       const struct glspv_lvalue *arguments,
                                                       struct glspv_operands types)
{
    if (glspv_keeps_unreachable_functions(translator->unit))
        glspv_declare_external_function(translator, function);
    for (const struct glspv_function_specialization *specialization =
             translator->specializations[function->index];
         specialization; specialization = specialization->next_of_function)
        if (has_parameter_types(specialization->spirv_function, types) &&
            (function->imported || !arguments || has_opaque_arguments(specialization, arguments)))
            return specialization->spirv_function;
    if (function->imported)
        glspv_raise_error(
            translator->ctx, &function->loc,
            "'%s' is imported, so each image argument must have the format of its parameter",
            function->name);
    return glspv_add_specialization(translator, function, arguments, types)->spirv_function;
}

glspv_id glspv_get_callback_id(struct glspv_translator *translator,
                               const struct glspv_function *function)
{
    struct glspv_operands types = {};
    for (uint32_t i = 0; i < function->parameter_count; i++)
        glspv_push_operand(translator->builder, &types,
                           glspv_get_logical_type(translator, function->parameters[i]->type));
    struct glspv_spirv_function *callback =
        glspv_specialize_function(translator, function, nullptr, types);
    callback->is_root = true;
    return glspv_get_spirv_function_id(callback);
}

void glspv_translate_return(struct glspv_translator *translator, glspv_id value)
{
    struct glspv_builder *builder = translator->builder;
    const struct glspv_function *function = translator->specialization->function;
    if (function == translator->unit->entry && translator->checks)
        glspv_instrument_exit(translator);
    if (function == translator->unit->entry)
        glspv_finish_deferred_discard(translator);
    if (function->result->kind == GLSPV_TYPE_VOID) {
        glspv_emit_terminator(builder, SpvOpReturn, GLSPV_NO_OPS);
        return;
    }
    glspv_id type = glspv_get_logical_type(translator, function->result);
    value =
        value ? glspv_emit_logical_copy(builder, value, type) : glspv_intern_zero(builder, type);
    if (function->precise)
        glspv_mark_precise(builder, value);
    glspv_emit_terminator(builder, SpvOpReturnValue, GLSPV_OPS(value));
}

static glspv_id take_parameter(const struct glspv_translator *translator, uint32_t *next_index)
{
    return glspv_get_parameter_id(translator->specialization->spirv_function, (*next_index)++);
}

static struct glspv_lvalue receive_opaque_pointer(struct glspv_translator *translator,
                                                  const struct glspv_variable *parameter,
                                                  const struct glspv_lvalue *argument,
                                                  uint32_t *next_index)
{
    glspv_id id = take_parameter(translator, next_index);
    glspv_emit_debug_name(translator, id, GLSPV_NO_MEMBER, parameter->name);
    const struct glspv_type *array_type = argument->type;
    for (uint32_t i = 0; i < glspv_count_passed_indices(argument); i++)
        array_type = glspv_create_array_type(translator->ctx, array_type, 0);
    struct glspv_lvalue lvalue = glspv_make_memory_lvalue(translator, array_type, id);
    while (lvalue.type != argument->type)
        glspv_select_element(translator, &lvalue, take_parameter(translator, next_index));
    lvalue.flags = argument->flags;
    lvalue.constant = argument->constant;
    if (glspv_is_relaxed_precision(parameter->qualifiers.precision, parameter->type))
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER,
                             SpvDecorationRelaxedPrecision);
    const struct glspv_type *type = glspv_get_innermost_type(parameter->type);
    if (type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_STORAGE)
        glspv_decorate_memory(translator, id, GLSPV_NO_MEMBER,
                              lvalue.flags | parameter->qualifiers.flags);
    return lvalue;
}

static void receive_opaque(struct glspv_translator *translator,
                           const struct glspv_variable *parameter, struct glspv_lvalue argument,
                           uint32_t *next_index)
{
    if (argument.heap)
        argument.path = glspv_receive_heap_path(translator, argument.path, next_index);
    else
        argument = receive_opaque_pointer(translator, parameter, &argument, next_index);
    argument.guard = translator->checks ? glspv_instrument_parameter(translator, parameter) : 0;
    glspv_set_variable_lvalue(translator, parameter, argument);
}

void glspv_decorate_value_parameter(struct glspv_translator *translator,
                                    const struct glspv_variable *parameter, glspv_id id)
{
    if (glspv_is_relaxed_precision(parameter->qualifiers.precision, parameter->type))
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER,
                             SpvDecorationRelaxedPrecision);
    if (glspv_get_innermost_type(parameter->type)->kind == GLSPV_TYPE_REFERENCE)
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER,
                             parameter->qualifiers.flags & GLSPV_RESTRICT ? SpvDecorationRestrict
                                                                          : SpvDecorationAliased);
}

// A value is copied to a variable if the function may write it or index it, or a debugger shows it.
static void receive_value(struct glspv_translator *translator,
                          const struct glspv_variable *parameter, glspv_id id)
{
    glspv_decorate_value_parameter(translator, parameter, id);
    glspv_emit_debug_name(translator, id, GLSPV_NO_MEMBER, parameter->name);
    if (parameter->constant && glspv_is_scalar_or_vector(parameter->type) && !translator->debug) {
        glspv_set_variable_lvalue(translator, parameter,
                                  glspv_make_value_lvalue(translator, parameter->type, id));
        return;
    }
    struct glspv_lvalue copy = glspv_get_variable_lvalue(translator, parameter);
    glspv_store_lvalue(translator, &copy, id);
}

static void receive_parameters(struct glspv_translator *translator)
{
    const struct glspv_function_specialization *specialization = translator->specialization;
    for (uint32_t i = 0, next_index = 0; i < specialization->function->parameter_count; i++) {
        const struct glspv_variable *parameter = specialization->function->parameters[i];
        if (specialization->opaque && glspv_type_contains_opaque(parameter->type)) {
            receive_opaque(translator, parameter, specialization->opaque[i], &next_index);
            continue;
        }
        glspv_id id = take_parameter(translator, &next_index);
        if (glspv_get_type_id(translator->builder, id) ==
            glspv_get_logical_type(translator, parameter->type))
            receive_value(translator, parameter, id);
        else
            glspv_bind_pointer_parameter(translator, parameter, id);
    }
}

static void begin_specialization(struct glspv_translator *translator,
                                 struct glspv_function_specialization *specialization)
{
    translator->specialization = specialization;
    glspv_begin_spirv_function(translator->builder, specialization->spirv_function);
    if (specialization->function->loc.file)
        translator->builder->state.loc = &specialization->function->loc;
    glspv_emit_debug_function(translator);
    receive_parameters(translator);
}

static void translate_body(struct glspv_translator *translator)
{
    glspv_translate_statement(translator, translator->specialization->function->body);
    if (glspv_is_reachable(translator->builder))
        glspv_translate_return(translator, 0);
}

// The entry point stays open around the others, so that there is always a function for the code of
// an expression, even of one that turns out to be a constant.
struct glspv_spirv_function *glspv_translate_functions(struct glspv_translator *translator)
{
    struct glspv_function_specialization *entry =
        glspv_add_specialization(translator, translator->unit->entry, nullptr, GLSPV_NO_OPS);
    begin_specialization(translator, entry);
    glspv_declare_globals(translator);
    if (translator->checks)
        glspv_instrument_entry(translator);
    glspv_translate_statement(translator, translator->unit->initializers);
    translate_body(translator);
    if (glspv_keeps_unreachable_functions(translator->unit))
        glspv_export_functions(translator);
    for (uint32_t i = 1; i < translator->queue.count; i++) {
        begin_specialization(translator, translator->queue.items[i]);
        translate_body(translator);
        glspv_end_spirv_function(translator->builder);
    }
    glspv_declare_static_builtins(translator);
    glspv_id id = glspv_get_spirv_function_id(entry->spirv_function);
    if (translator->options->no_link)
        glspv_require_mode_capabilities(translator, id);
    else
        glspv_emit_modes(translator, id);
    glspv_end_spirv_function(translator->builder);
    return entry->spirv_function;
}
