// Conversions between scalar types.
#include "translator/types/types.h"

glspv_id glspv_resize_vector(struct glspv_translator *translator, glspv_id value,
                             uint32_t component_count)
{
    if (glspv_get_vector_size(translator->builder, glspv_get_type_id(translator->builder, value)) ==
        1)
        return glspv_emit_splat(translator->builder, value, component_count);
    return glspv_emit_shuffle(translator->builder, value, value, (const uint8_t[]){0, 1, 2, 3},
                              component_count);
}

// Returns the type of `value` with the component type `scalar`.
static glspv_id get_converted_type(struct glspv_translator *translator, glspv_id value,
                                   enum glspv_scalar scalar)
{
    const struct glspv_instruction *type =
        glspv_get_instruction(translator->builder, glspv_get_type_id(translator->builder, value));
    if (glspv_is_scalar_or_vector_id(translator->builder, type->id))
        return glspv_get_numeric_type_id(translator, scalar,
                                         glspv_get_vector_size(translator->builder, type->id));
    struct glspv_operands cooperative = GLSPV_OPS(glspv_get_numeric_type_id(translator, scalar, 1));
    glspv_push_instruction_operands(translator->builder, &cooperative, type, 1);
    return glspv_intern_global(translator->builder, type->op, 0, cooperative);
}

static glspv_id emit_convert_instruction(struct glspv_translator *translator, uint32_t op,
                                         glspv_id value, enum glspv_scalar to)
{
    return glspv_emit_pure(translator->builder, op, get_converted_type(translator, value, to),
                           GLSPV_OPS(value));
}

// OpSpecConstantOp has no OpBitcast, but adding zero does the same.
static glspv_id change_sign(struct glspv_translator *translator, glspv_id value,
                            enum glspv_scalar to)
{
    if (!translator->builder->state.specializing)
        return emit_convert_instruction(translator, SpvOpBitcast, value, to);
    glspv_id type = get_converted_type(translator, value, to);
    return glspv_emit_pure(translator->builder, SpvOpIAdd, type,
                           GLSPV_OPS(value, glspv_intern_zero(translator->builder, type)));
}

static glspv_id convert_integer(struct glspv_translator *translator, glspv_id value,
                                enum glspv_scalar from, enum glspv_scalar to)
{
    struct glspv_builder *builder = translator->builder;
    uint32_t from_bits = glspv_get_scalar_bit_width(from);
    if (from_bits == glspv_get_scalar_bit_width(to))
        return change_sign(translator, value, to);
    // Narrowing is independent of signedness, and OpSConvert may have a signed or unsigned result.
    if (glspv_is_signed(from) || from_bits > glspv_get_scalar_bit_width(to))
        return emit_convert_instruction(translator, SpvOpSConvert, value, to);
    // Before SPIR-V 1.4 OpSpecConstantOp has no OpUConvert, so extend the sign and mask it off.
    if (builder->state.specializing && builder->version < GLSPV_SPIRV(4)) {
        glspv_id wide = emit_convert_instruction(translator, SpvOpSConvert, value, to);
        glspv_id mask = glspv_intern_constant(builder, glspv_get_type_id(builder, wide),
                                              UINT64_MAX >> (64 - from_bits));
        return glspv_emit_pure(builder, SpvOpBitwiseAnd, glspv_get_type_id(builder, wide),
                               GLSPV_OPS(wide, mask));
    }
    if (glspv_is_unsigned(to))
        return emit_convert_instruction(translator, SpvOpUConvert, value, to);
    return change_sign(
        translator,
        emit_convert_instruction(translator, SpvOpUConvert, value, glspv_get_unsigned_scalar(to)),
        to);
}

static uint32_t get_float_conversion_opcode(enum glspv_scalar from, enum glspv_scalar to)
{
    if (!glspv_is_float(from))
        return glspv_is_signed(from) ? SpvOpConvertSToF : SpvOpConvertUToF;
    return glspv_is_float(to)    ? SpvOpFConvert
           : glspv_is_signed(to) ? SpvOpConvertFToS
                                 : SpvOpConvertFToU;
}

glspv_id glspv_emit_conversion(struct glspv_translator *translator, glspv_id value,
                               enum glspv_scalar from, enum glspv_scalar to)
{
    struct glspv_builder *builder = translator->builder;
    if (from == to)
        return value;
    if (from == GLSPV_BOOL) {
        glspv_id bools = glspv_get_type_id(builder, value),
                 one = glspv_get_numeric_constant(
                     translator, glspv_get_vector_type(to, glspv_get_vector_size(builder, bools)),
                     1);
        if (glspv_is_long_vector_id(builder, bools))
            one = glspv_emit_replicate(builder, one, bools);
        return glspv_emit_select(builder, value, one,
                                 glspv_intern_zero(builder, glspv_get_type_id(builder, one)));
    }
    if (to == GLSPV_BOOL) {
        glspv_id zero = glspv_intern_zero(builder, glspv_get_type_id(builder, value));
        return glspv_emit_pure(builder, glspv_is_float(from) ? SpvOpFUnordNotEqual : SpvOpINotEqual,
                               get_converted_type(translator, value, to), GLSPV_OPS(value, zero));
    }
    // An OCP microscaling type converts only to floats (VUID-StandaloneSpirv-OpConvertFToU-12465).
    if (from >= GLSPV_E2M1 && !glspv_is_float(to))
        value = emit_convert_instruction(translator, SpvOpFConvert, value, GLSPV_FLOAT);
    if (glspv_is_float(from) || glspv_is_float(to))
        return emit_convert_instruction(translator, get_float_conversion_opcode(from, to), value,
                                        to);
    return convert_integer(translator, value, from, to);
}

glspv_id glspv_emit_decorated_conversion(struct glspv_translator *translator, glspv_id value,
                                         const struct glspv_type *from, const struct glspv_type *to,
                                         uint32_t decoration)
{
    struct glspv_type first = *to; // `to`, except possibly for signedness
    uint32_t op = SpvOpSConvert;
    if (from->scalar == to->scalar ||
        (!glspv_is_float(from->scalar) && !glspv_is_float(to->scalar) &&
         glspv_get_scalar_bit_width(from->scalar) == glspv_get_scalar_bit_width(to->scalar))) {
        op = SpvOpCooperativeMatrixConvertNV;
        first.scalar = from->scalar;
    } else if (glspv_is_float(from->scalar) || glspv_is_float(to->scalar)) {
        op = get_float_conversion_opcode(from->scalar, to->scalar);
    } else if (glspv_is_unsigned(from->scalar)) {
        op = SpvOpUConvert;
        first.scalar = glspv_get_unsigned_scalar(to->scalar);
    }
    first.element = glspv_get_scalar_type(first.scalar);
    // Pinned, so that it is never merged with an undecorated conversion.
    value = glspv_emit_ordered(translator->builder, op, glspv_get_logical_type(translator, &first),
                               GLSPV_OPS(value));
    if (decoration)
        glspv_add_decoration(translator->builder, value, GLSPV_NO_MEMBER, decoration);
    return glspv_emit_conversion(translator, value, first.scalar, to->scalar);
}
