// Types. Equal ones share an id, apart from the structs that the caller adds as distinct globals.
#include "builder/internal.h"

// A longer array is converted between layouts in a loop.
enum { MAX_UNROLLED_LENGTH = 32 };

glspv_id glspv_intern_void_type(struct glspv_builder *builder)
{
    if (!builder->void_type)
        builder->void_type = glspv_intern_global(builder, SpvOpTypeVoid, 0, GLSPV_NO_OPS);
    return builder->void_type;
}

glspv_id glspv_intern_bool_type(struct glspv_builder *builder)
{
    if (!builder->bool_type)
        builder->bool_type = glspv_intern_global(builder, SpvOpTypeBool, 0, GLSPV_NO_OPS);
    return builder->bool_type;
}

glspv_id glspv_intern_int_type(struct glspv_builder *builder, uint32_t width, bool is_signed)
{
    return glspv_intern_global(builder, SpvOpTypeInt, 0,
                               GLSPV_OPS(GLSPV_LITERAL(width), GLSPV_LITERAL(is_signed)));
}

glspv_id glspv_intern_float_type(struct glspv_builder *builder, uint32_t width)
{
    return glspv_intern_global(builder, SpvOpTypeFloat, 0, GLSPV_OPS(GLSPV_LITERAL(width)));
}

glspv_id glspv_intern_vector_type(struct glspv_builder *builder, glspv_id scalar,
                                  uint32_t component_count)
{
    assert(component_count >= 1 && component_count <= 4);
    if (component_count == 1)
        return scalar;
    return glspv_intern_global(builder, SpvOpTypeVector, 0,
                               GLSPV_OPS(scalar, GLSPV_LITERAL(component_count)));
}

glspv_id glspv_intern_pointer_type(struct glspv_builder *builder, uint32_t storage,
                                   glspv_id pointee)
{
    return glspv_intern_global(builder, SpvOpTypePointer, 0,
                               GLSPV_OPS(GLSPV_LITERAL(storage), pointee));
}

glspv_id glspv_intern_array_type(struct glspv_builder *builder, glspv_id element, glspv_id length,
                                 uint32_t stride)
{
    bool is_new = false;
    glspv_id array = glspv_intern_with_stride(
        builder, length ? SpvOpTypeArray : SpvOpTypeRuntimeArray, 0,
        length ? GLSPV_OPS(element, length) : GLSPV_OPS(element), stride, &is_new);
    if (is_new && stride)
        glspv_add_literal_decoration(builder, array, GLSPV_NO_MEMBER, SpvDecorationArrayStride,
                                     stride);
    return array;
}

glspv_id glspv_declare_forward_pointer(struct glspv_builder *builder)
{
    glspv_operand storage = GLSPV_LITERAL(SpvStorageClassPhysicalStorageBuffer);
    struct glspv_instruction *pointer =
        glspv_create_instruction(builder, SpvOpTypePointer, 0, GLSPV_OPS(storage, 0));
    pointer->has_result = true;
    pointer->contents = GLSPV_ID_CONTAINS_POINTER;
    struct glspv_instruction *declaration = glspv_create_instruction(
        builder, SpvOpTypeForwardPointer, 0, GLSPV_OPS(pointer->id, storage));
    GLSPV_PUSH(builder->ctx, builder->sections[GLSPV_SECTION_GLOBALS], declaration);
    return pointer->id;
}

void glspv_define_forward_pointer(struct glspv_builder *builder, glspv_id pointer, glspv_id pointee)
{
    assert(!glspv_get_pointee_type(builder, pointer));
    glspv_get_instruction(builder, pointer)->operands[1] = pointee;
    GLSPV_PUSH(builder->ctx, builder->sections[GLSPV_SECTION_GLOBALS],
               glspv_get_instruction(builder, pointer));
}

uint32_t glspv_get_constituent_count(const struct glspv_builder *builder, glspv_id type)
{
    const struct glspv_instruction *definition = glspv_get_instruction(builder, type);
    uint64_t length = 0;
    if (definition->op == SpvOpTypeStruct)
        return definition->operand_count;
    if (definition->op == SpvOpTypeVector || definition->op == SpvOpTypeMatrix)
        return definition->operands[1];
    if (definition->op == SpvOpTypeArray || definition->op == SpvOpTypeVectorIdEXT)
        glspv_get_constant_bits(builder, definition->operands[1], &length);
    return (uint32_t)length;
}

// A spirv_type can have any operands, so each is checked to be an id.
static uint8_t combine_operand_contents(const struct glspv_builder *builder,
                                        const struct glspv_instruction *type, uint32_t count)
{
    uint8_t contents = 0;
    for (uint32_t i = 0; i < count && i < type->operand_count; i++)
        if (!glspv_is_literal(type, i))
            contents |= glspv_get_contents(builder, type->operands[i]);
    return contents;
}

static bool is_long_array(const struct glspv_builder *builder,
                          const struct glspv_instruction *array)
{
    uint64_t length = 0;
    return array->operand_count != 2 || glspv_is_literal(array, 1) ||
           !glspv_get_constant_bits(builder, array->operands[1], &length) ||
           length > MAX_UNROLLED_LENGTH;
}

uint8_t glspv_compute_type_contents(const struct glspv_builder *builder,
                                    const struct glspv_instruction *type)
{
    uint32_t width = type->operand_count ? type->operands[0] : 0;
    switch (type->op) {
    case SpvOpTypeBool:
        return GLSPV_ID_CONTAINS_BOOL;
    case SpvOpTypeInt:
        return width == 8 ? GLSPV_ID_CONTAINS_INT8 : width == 16 ? GLSPV_ID_CONTAINS_INT16 : 0;
    case SpvOpTypeFloat:
        return width == 16 && type->operand_count == 1 ? GLSPV_ID_CONTAINS_FLOAT16 : 0;
    case SpvOpTypePointer:
        return GLSPV_ID_CONTAINS_POINTER;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        return combine_operand_contents(builder, type, 1) | GLSPV_ID_CONTAINS_ARRAY |
               (is_long_array(builder, type) ? GLSPV_ID_CONTAINS_LONG_ARRAY : 0);
    case SpvOpTypeVector:
    case SpvOpTypeVectorIdEXT:
    case SpvOpTypeMatrix:
    case SpvOpTypeCooperativeMatrixNV:
    case SpvOpTypeCooperativeMatrixKHR:
        return combine_operand_contents(builder, type, 1);
    case SpvOpTypeStruct:
        return combine_operand_contents(builder, type, type->operand_count);
    default:
        return GLSPV_ID_CONTAINS_OPAQUE;
    }
}
