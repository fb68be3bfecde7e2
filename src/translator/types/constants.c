// Translates the tree's constants.
#include "translator/types/types.h"

glspv_id glspv_get_numeric_constant(struct glspv_translator *translator,
                                    const struct glspv_type *type, int value)
{
    uint64_t bits =
        glspv_is_float(type->scalar) ? glspv_encode_float(type->scalar, value) : (uint64_t)value;
    if (type->kind != GLSPV_TYPE_LONG_VECTOR)
        return glspv_intern_constant(translator->builder, glspv_get_logical_type(translator, type),
                                     bits);
    glspv_id component = glspv_get_numeric_constant(translator, type->element, value);
    return glspv_emit_replicate(translator->builder, component,
                                glspv_get_logical_type(translator, type));
}

static glspv_id build_constant(struct glspv_translator *translator, const struct glspv_type *type,
                               const uint64_t **scalars);

static glspv_id build_uncached(struct glspv_translator *translator, const struct glspv_type *type,
                               const uint64_t **scalars)
{
    glspv_id id = glspv_get_logical_type(translator, type);
    if (type->kind == GLSPV_TYPE_SCALAR)
        return glspv_intern_constant(translator->builder, id, *(*scalars)++);
    if (type->kind == GLSPV_TYPE_REFERENCE) {
        glspv_id address = build_constant(translator, glspv_get_scalar_type(GLSPV_UINT64), scalars);
        return glspv_emit_pure(translator->builder, SpvOpConvertUToPtr, id, GLSPV_OPS(address));
    }
    if (type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX)
        return glspv_emit_construct(translator->builder, id,
                                    GLSPV_OPS(build_constant(translator, type->element, scalars)));
    // Only `= {}` makes a constant whose length is specialized. A reference has no OpConstantNull.
    if (type->length &&
        !(glspv_get_instruction(translator->builder, id)->contents & GLSPV_ID_CONTAINS_POINTER)) {
        *scalars += glspv_count_scalars(type);
        return glspv_intern_zero(translator->builder, id);
    }
    if (type->length || !type->count || type->parameters)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "SPIR-V does not support constants of type '%s'",
                          glspv_get_type_name(translator->ctx, type));
    glspv_operand operand_buffer[4];
    struct glspv_operands constituents = {operand_buffer, 0, GLSPV_COUNT(operand_buffer)};
    for (uint32_t i = 0; i < type->count; i++)
        glspv_push_operand(translator->builder, &constituents,
                           build_constant(translator, glspv_get_element_type(type, i), scalars));
    return glspv_emit_construct(translator->builder, id, constituents);
}

// A member or element of a constant shares its scalars, so their address identifies an aggregate.
static glspv_id build_constant(struct glspv_translator *translator, const struct glspv_type *type,
                               const uint64_t **scalars)
{
    if (!glspv_is_aggregate(type))
        return build_uncached(translator, type, scalars);
    glspv_id *id = glspv_get_memo_slot(translator, GLSPV_MEMO_CONSTANT, (uintptr_t)*scalars,
                                       glspv_get_logical_type(translator, type));
    if (glspv_is_constant_id(translator->builder, *id)) {
        *scalars += glspv_count_scalars(type);
        return *id;
    }
    if (*id) // it contains a reference, so each use takes instructions
        glspv_count_expansion(translator->builder, type->count);
    return *id = build_uncached(translator, type, scalars);
}

glspv_id glspv_translate_constant_node(struct glspv_translator *translator,
                                       const struct glspv_node *node)
{
    const uint64_t *scalars = node->scalars;
    return build_constant(translator, node->type, &scalars);
}
