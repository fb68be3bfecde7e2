// Calls. GLSL copies arguments in and out (GLSL 4.60, 6.1.1), so as in glslang's modules each is
// passed as a pointer to a temporary:
//
//     f(a, b)   becomes   param = a; param_1 = b; f(&param, &param_1); b = param_1;
//
// A `const` scalar or vector is passed by value, and an opaque object by its own pointer. An
// image's format and memory qualifiers belong to the argument rather than the parameter, so a
// function is translated once for each combination.
#include "translator/code/code.h"
#include "translator/instrumentation/hooks.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

// Other modules expect every `const` parameter by value.
enum glspv_passing_mode glspv_get_passing_mode(const struct glspv_translator *translator,
                                               const struct glspv_variable *parameter)
{
    if (glspv_type_contains_opaque(parameter->type))
        return GLSPV_PASS_OPAQUE;
    return parameter->constant && (glspv_is_scalar_or_vector(parameter->type) ||
                                   glspv_keeps_unreachable_functions(translator->unit))
               ? GLSPV_PASS_VALUE
               : GLSPV_PASS_COPY;
}

// An `out` argument may have another type than its parameter.
static glspv_id convert_argument(struct glspv_translator *translator, glspv_id value,
                                 const struct glspv_type *from, const struct glspv_type *to)
{
    if (from == to || !glspv_is_numeric(to))
        return value;
    struct glspv_node argument = {.type = from};
    struct glspv_node conversion = {
        .type = to, .child_count = 1, .children = (struct glspv_node *[]){&argument}};
    return glspv_construct_value(translator, &conversion, GLSPV_OPS(value));
}

static void pass_opaque(struct glspv_translator *translator, const struct glspv_variable *parameter,
                        struct glspv_lvalue *argument, struct glspv_operands *passed)
{
    if (parameter->qualifiers.flags & GLSPV_NONUNIFORM &&
        glspv_lvalue_contains_descriptors(argument))
        glspv_mark_nonuniform(translator, argument);
    argument->flags = (argument->flags | (parameter->qualifiers.flags & GLSPV_MEMORY_QUALIFIERS)) &
                      GLSPV_OPAQUE_ARGUMENT_QUALIFIERS;
    if (argument->heap) {
        glspv_pass_heap_path(translator, argument->path, passed);
        return;
    }
    glspv_id pointer = glspv_emit_lvalue_pointer(translator, *argument);
    if (glspv_count_passed_indices(argument))
        glspv_push_instruction_operands(translator->builder, passed,
                                        glspv_get_instruction(translator->builder, pointer), 0);
    else
        glspv_push_operand(translator->builder, passed, pointer);
}

static glspv_id declare_temporary(struct glspv_translator *translator,
                                  const struct glspv_variable *parameter)
{
    glspv_id temporary = glspv_add_local_variable(
        translator->builder, glspv_get_logical_type(translator, parameter->type), 0);
    glspv_emit_debug_name(translator, temporary, GLSPV_NO_MEMBER, "param");
    if (glspv_is_relaxed_precision(parameter->qualifiers.precision, parameter->type))
        glspv_add_decoration(translator->builder, temporary, GLSPV_NO_MEMBER,
                             SpvDecorationRelaxedPrecision);
    return temporary;
}

// Evaluates an argument into `passed`. Sets `lvalue` if it is opaque, or is written after the call.
static void pass_argument(struct glspv_translator *translator, const struct glspv_node *argument,
                          const struct glspv_variable *parameter, struct glspv_lvalue *lvalue,
                          struct glspv_operands *passed)
{
    struct glspv_builder *builder = translator->builder;
    enum glspv_passing_mode mode = glspv_get_passing_mode(translator, parameter);
    uint32_t flags = parameter->qualifiers.flags;
    if (mode == GLSPV_PASS_OPAQUE || flags & GLSPV_OUT)
        *lvalue = glspv_translate_lvalue(translator, argument);
    if (mode == GLSPV_PASS_OPAQUE) {
        // SPIR-V 2.16.1 allows no pointer argument of this storage class.
        if (lvalue->storage == SpvStorageClassTileAttachmentQCOM)
            glspv_raise_error(translator->ctx, &argument->loc,
                              "a tile attachment cannot be passed to the parameter '%s'",
                              parameter->name);
        pass_opaque(translator, parameter, lvalue, passed);
        return;
    }
    glspv_id value = 0;
    if (flags & GLSPV_IN || !(flags & GLSPV_OUT)) {
        value = flags & GLSPV_OUT ? glspv_load_lvalue(translator, lvalue)
                                  : glspv_translate_expression(translator, argument);
        value = convert_argument(translator, value, argument->type, parameter->type);
        value = glspv_emit_logical_copy(builder, value,
                                        glspv_get_logical_type(translator, parameter->type));
    }
    glspv_id temporary = mode == GLSPV_PASS_COPY ? declare_temporary(translator, parameter) : 0;
    if (temporary && value)
        glspv_write_variable(builder, temporary, value);
    glspv_push_operand(builder, passed, temporary ? temporary : value);
}

static void copy_out(struct glspv_translator *translator, const struct glspv_node *argument,
                     const struct glspv_variable *parameter, const struct glspv_lvalue *lvalue,
                     glspv_id temporary)
{
    struct glspv_emit_state *state = &translator->builder->state;
    state->relaxed_precision =
        glspv_is_relaxed_precision(parameter->qualifiers.precision, parameter->type);
    glspv_id value = glspv_read_variable(translator->builder, temporary);
    state->relaxed_precision = false;
    glspv_store_lvalue(translator, lvalue,
                       convert_argument(translator, value, parameter->type, argument->type));
}

glspv_id glspv_translate_call(struct glspv_translator *translator, const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    const struct glspv_function *function = node->function;
    assert(node->child_count == function->parameter_count);
    struct glspv_lvalue *lvalues =
        GLSPV_NEW(translator->ctx, struct glspv_lvalue, node->child_count);
    glspv_id *temporaries = GLSPV_NEW(translator->ctx, glspv_id, node->child_count);
    bool is_result_relaxed = builder->state.relaxed_precision;
    builder->state.relaxed_precision = false;
    glspv_operand passed_buffer[8], type_buffer[8];
    struct glspv_operands passed = {passed_buffer, 0, GLSPV_COUNT(passed_buffer)};
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_variable *parameter = function->parameters[i];
        pass_argument(translator, node->children[i], parameter, &lvalues[i], &passed);
        if (parameter->qualifiers.flags & GLSPV_OUT && !glspv_type_contains_opaque(parameter->type))
            temporaries[i] = (glspv_id)GLSPV_LAST(passed);
    }
    struct glspv_operands types = {type_buffer, 0, GLSPV_COUNT(type_buffer)};
    for (uint32_t i = 0; i < passed.count; i++)
        glspv_push_operand(builder, &types, glspv_get_type_id(builder, passed.items[i]));
    struct glspv_spirv_function *callee =
        glspv_specialize_function(translator, function, lvalues, types);
    if (translator->checks)
        glspv_instrument_call(translator, function, lvalues);
    builder->state.relaxed_precision = is_result_relaxed;
    glspv_id result = glspv_emit_call(builder, callee, passed);
    for (uint32_t i = 0; i < node->child_count; i++)
        if (temporaries[i])
            copy_out(translator, node->children[i], function->parameters[i], &lvalues[i],
                     temporaries[i]);
    return function->result->kind == GLSPV_TYPE_VOID ? 0 : result;
}
