// Constants. Equal ones share an id, apart from specialization constants with a SpecId.
#include "builder/internal.h"

// Returns the word count of a number. A narrow one is extended to its word (SPIR-V 2.2.1).
static uint32_t encode_number(const struct glspv_instruction *type, uint64_t bits,
                              glspv_operand words[2])
{
    assert(type->op == SpvOpTypeInt || type->op == SpvOpTypeFloat);
    uint32_t width = type->operands[0];
    if (width < 32) {
        uint64_t sign_bit = UINT64_C(1) << (width - 1);
        bits &= 2 * sign_bit - 1;
        if (type->op == SpvOpTypeInt && type->operands[1])
            bits = (bits ^ sign_bit) - sign_bit;
    }
    words[0] = GLSPV_LITERAL(bits);
    words[1] = GLSPV_LITERAL(bits >> 32);
    return width == 64 ? 2 : 1;
}

glspv_id glspv_intern_constant(struct glspv_builder *builder, glspv_id type, uint64_t bits)
{
    const struct glspv_instruction *definition = glspv_get_instruction(builder, type);
    if (definition->op == SpvOpTypeBool)
        return glspv_intern_global(builder, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type,
                                   GLSPV_NO_OPS);
    if (definition->op == SpvOpTypeVector) {
        glspv_id scalar = glspv_intern_constant(builder, definition->operands[0], bits);
        struct glspv_operands components = GLSPV_OPS(scalar, scalar, scalar, scalar);
        components.count = definition->operands[1];
        return glspv_intern_global(builder, SpvOpConstantComposite, type, components);
    }
    glspv_operand words[2];
    uint32_t count = encode_number(definition, bits, words);
    return glspv_intern_global(builder, SpvOpConstant, type,
                               (struct glspv_operands){words, count, 0});
}

glspv_id glspv_add_spec_constant(struct glspv_builder *builder, glspv_id type, uint64_t bits,
                                 uint32_t spec_id)
{
    glspv_operand words[2];
    struct glspv_operands operands = {words, 0, 0};
    uint32_t op = bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
    if (glspv_get_opcode(builder, type) != SpvOpTypeBool) {
        op = SpvOpSpecConstant;
        operands.count = encode_number(glspv_get_instruction(builder, type), bits, words);
    }
    glspv_id constant = glspv_add_spirv_global(builder, op, type, operands);
    glspv_add_literal_decoration(builder, constant, GLSPV_NO_MEMBER, SpvDecorationSpecId, spec_id);
    return constant;
}

static glspv_id intern_word(struct glspv_builder *builder, bool is_signed, uint32_t bits)
{
    glspv_id *cached = bits < GLSPV_COUNT(builder->small_integers[0])
                           ? &builder->small_integers[is_signed][bits]
                           : &(glspv_id){};
    if (*cached)
        return *cached;
    if (!builder->word_types[is_signed])
        builder->word_types[is_signed] = glspv_intern_int_type(builder, 32, is_signed);
    return *cached = glspv_intern_global(builder, SpvOpConstant, builder->word_types[is_signed],
                                         GLSPV_OPS(GLSPV_LITERAL(bits)));
}

glspv_id glspv_intern_uint(struct glspv_builder *builder, uint32_t value)
{
    return intern_word(builder, false, value);
}

glspv_id glspv_intern_int(struct glspv_builder *builder, int32_t value)
{
    return intern_word(builder, true, (uint32_t)value);
}

glspv_id glspv_intern_bool(struct glspv_builder *builder, bool value)
{
    return glspv_intern_constant(builder, glspv_intern_bool_type(builder), value);
}

glspv_id glspv_intern_zero(struct glspv_builder *builder, glspv_id type)
{
    if (glspv_is_scalar_or_vector_id(builder, type))
        return glspv_intern_constant(builder, type, 0);
    // Neither a pointer to physical storage nor an opaque object has a null constant.
    bool has_null = !(glspv_get_contents(builder, type) &
                      (GLSPV_ID_CONTAINS_POINTER | GLSPV_ID_CONTAINS_OPAQUE));
    return glspv_intern_global(builder, has_null ? SpvOpConstantNull : SpvOpUndef, type,
                               GLSPV_NO_OPS);
}

glspv_id glspv_intern_composite(struct glspv_builder *builder, glspv_id type,
                                struct glspv_operands constituents)
{
    uint32_t op = SpvOpConstantComposite;
    for (uint32_t i = 0; i < constituents.count; i++) {
        assert(glspv_is_constant_id(builder, constituents.items[i]));
        if (glspv_is_spec_constant_id(builder, constituents.items[i]))
            op = SpvOpSpecConstantComposite;
    }
    return glspv_intern_global(builder, op, type, constituents);
}
