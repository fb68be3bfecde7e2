// Wrappers for the instructions that checks consist of.
#include "translator/instrumentation/internal.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

// A check has full precision even inside a RelaxedPrecision expression.
static glspv_id emit_full_precision(struct glspv_translator *translator, uint32_t op, glspv_id type,
                                    glspv_id x, glspv_id y)
{
    struct glspv_emit_state site = translator->builder->state;
    translator->builder->state.relaxed_precision = translator->builder->state.specializing = false;
    struct glspv_operands operands = GLSPV_OPS(x, y);
    operands.count = y ? 2 : 1;
    glspv_id result = glspv_emit_pure(translator->builder, op, type, operands);
    translator->builder->state = site;
    return result;
}

glspv_id glspv_get_uint_type_id(struct glspv_translator *translator)
{
    return glspv_get_numeric_type_id(translator, GLSPV_UINT, 1);
}

enum glspv_scalar glspv_get_value_scalar_type(struct glspv_translator *translator, glspv_id value)
{
    glspv_id type = glspv_get_scalar_type_id(translator->builder,
                                             glspv_get_type_id(translator->builder, value));
    enum glspv_scalar scalar = 0;
    while (scalar < GLSPV_SCALAR_COUNT && glspv_get_numeric_type_id(translator, scalar, 1) != type)
        scalar++;
    return scalar;
}

glspv_id glspv_emit_arithmetic(struct glspv_translator *translator, uint32_t op, glspv_id x,
                               glspv_id y)
{
    return emit_full_precision(translator, op, glspv_get_type_id(translator->builder, x), x, y);
}

glspv_id glspv_emit_predicate(struct glspv_translator *translator, uint32_t op, glspv_id x,
                              glspv_id y)
{
    uint32_t component_count =
        glspv_get_vector_size(translator->builder, glspv_get_type_id(translator->builder, x));
    return emit_full_precision(
        translator, op, glspv_get_numeric_type_id(translator, GLSPV_BOOL, component_count), x, y);
}

glspv_id glspv_emit_add_constant(struct glspv_translator *translator, glspv_id word,
                                 uint32_t addend)
{
    return addend ? glspv_emit_arithmetic(translator, SpvOpIAdd, word,
                                          glspv_intern_uint(translator->builder, addend))
                  : word;
}

glspv_id glspv_emit_any(struct glspv_translator *translator, glspv_id bools)
{
    glspv_id scalar = glspv_intern_bool_type(translator->builder);
    return glspv_get_type_id(translator->builder, bools) == scalar
               ? bools
               : emit_full_precision(translator, SpvOpAny, scalar, bools, 0);
}

glspv_id glspv_combine_guards(struct glspv_translator *translator, glspv_id guard, glspv_id other)
{
    return guard && other ? glspv_emit_arithmetic(translator, SpvOpLogicalAnd, guard, other)
                          : guard | other;
}

glspv_id glspv_emit_zero_if(struct glspv_translator *translator, glspv_id condition, glspv_id value)
{
    return glspv_emit_select(
        translator->builder, condition,
        glspv_intern_zero(translator->builder, glspv_get_type_id(translator->builder, value)),
        value);
}

static glspv_id emit_element_pointer(struct glspv_builder *builder, glspv_id variable,
                                     glspv_id index)
{
    if (!index)
        return variable;
    glspv_id pointer = glspv_get_type_id(builder, variable);
    glspv_id element =
        glspv_get_constituent_type(builder, glspv_get_pointee_type(builder, pointer), 0);
    return glspv_emit_pure(
        builder, SpvOpAccessChain,
        glspv_intern_pointer_type(builder, glspv_get_operand(builder, pointer, 0), element),
        GLSPV_OPS(variable, index));
}

glspv_id glspv_load_variable(struct glspv_translator *translator, glspv_id variable, glspv_id index)
{
    glspv_id pointer = emit_element_pointer(translator->builder, variable, index);
    glspv_id type = glspv_get_pointee_type(translator->builder,
                                           glspv_get_type_id(translator->builder, pointer));
    return glspv_emit_ordered(translator->builder, SpvOpLoad, type, GLSPV_OPS(pointer));
}

void glspv_store_variable(struct glspv_translator *translator, glspv_id variable, glspv_id index,
                          glspv_id value)
{
    glspv_write_variable(translator->builder,
                         emit_element_pointer(translator->builder, variable, index), value);
}

glspv_id glspv_declare_private_variable(struct glspv_translator *translator, const char *name,
                                        glspv_id type)
{
    glspv_id variable = glspv_declare_global_variable(translator, SpvStorageClassPrivate, type,
                                                      glspv_intern_zero(translator->builder, type));
    glspv_emit_debug_name(translator, variable, GLSPV_NO_MEMBER, name);
    return variable;
}

glspv_id glspv_emit_array_length(struct glspv_translator *translator,
                                 const struct glspv_lvalue *array)
{
    struct glspv_builder *builder = translator->builder;
    if (glspv_get_instruction(builder, array->stored_type)->op == SpvOpTypeArray)
        return glspv_get_operand(builder, array->stored_type, 1);
    struct glspv_lvalue block = *array; // a runtime array is a block's last member
    block.path = array->path->previous;
    block.stored_type = glspv_get_pointee_type(builder, glspv_get_type_id(builder, array->base));
    while (glspv_get_instruction(builder, block.stored_type)->op != SpvOpTypeStruct)
        block.stored_type = glspv_get_constituent_type(builder, block.stored_type, 0);
    glspv_operand member = GLSPV_LITERAL(glspv_get_operand(builder, array->path->index, 0));
    glspv_id pointer = glspv_emit_lvalue_pointer(translator, block);
    return glspv_emit_pure(builder, SpvOpArrayLength, glspv_get_uint_type_id(translator),
                           GLSPV_OPS(pointer, member));
}
