// Constructors (GLSL 4.60, 5.4).
#include "translator/interface/interface.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

// The scalars and vectors that form a result, in order.
struct constituents {
    glspv_operand items[16];
    uint32_t count;
};

// Splits `arguments` into constituents of the result's scalar type, until the result is full. No
// constituent crosses a multiple of `width` components.
static struct constituents split_arguments(struct glspv_translator *translator,
                                           const struct glspv_node *node,
                                           struct glspv_operands arguments, uint32_t width)
{
    static const uint8_t identity_swizzle[] = {0, 1, 2, 3};
    struct constituents constituents = {};
    uint32_t total = glspv_count_scalars(node->type);
    for (uint32_t i = 0, filled_count = 0; i < arguments.count; i++) {
        const struct glspv_type *type = node->children[i]->type;
        bool is_matrix = type->kind == GLSPV_TYPE_MATRIX;
        uint32_t rows = is_matrix ? type->element->count : type->count;
        for (uint32_t offset = 0; offset < glspv_count_scalars(type) && filled_count < total;) {
            glspv_id constituent = (glspv_id)arguments.items[i];
            uint32_t remaining = width - filled_count % width;
            uint32_t count = rows - offset % rows < remaining ? rows - offset % rows : remaining;
            if (is_matrix)
                constituent = glspv_emit_extract(translator->builder, constituent, offset / rows);
            if (count < rows)
                constituent = glspv_emit_shuffle(translator->builder, constituent, constituent,
                                                 identity_swizzle + offset % rows, count);
            constituents.items[constituents.count++] =
                glspv_emit_conversion(translator, constituent, type->scalar, node->type->scalar);
            offset += count;
            filled_count += count;
        }
    }
    return constituents;
}

// Constructs a vector of `type` from `*constituents`, and advances the pointer past those consumed.
static glspv_id consume_vector(struct glspv_translator *translator, const struct glspv_type *type,
                               glspv_operand **constituents)
{
    struct glspv_operands consumed = {*constituents, 0, 0};
    for (uint32_t component_count = 0; component_count < type->count; consumed.count++)
        component_count += glspv_get_vector_size(
            translator->builder,
            glspv_get_type_id(translator->builder, consumed.items[consumed.count]));
    *constituents += consumed.count;
    return consumed.count == 1
               ? (glspv_id)consumed.items[0]
               : glspv_emit_construct(translator->builder, glspv_get_logical_type(translator, type),
                                      consumed);
}

// Builds a diagonal matrix if `value` is a scalar. If it is a matrix, copies the common elements
// over an identity matrix.
static struct constituents resize_matrix(struct glspv_translator *translator,
                                         const struct glspv_node *node, glspv_id value)
{
    const struct glspv_type *type = node->type;
    const struct glspv_type *from = node->operands->operand->type;
    bool from_scalar = from->kind == GLSPV_TYPE_SCALAR;
    glspv_id diagonal =
        from_scalar
            ? glspv_emit_conversion(translator, value, from->scalar, type->scalar)
            : glspv_get_numeric_constant(translator, glspv_get_scalar_type(type->scalar), 1);
    glspv_id zero =
        glspv_intern_zero(translator->builder, glspv_get_type_id(translator->builder, diagonal));
    struct constituents constituents = {};
    for (uint32_t column = 0; column < type->count; column++) {
        uint32_t row = from_scalar || column >= from->count ? 0 : from->element->count;
        row = row < type->element->count ? row : type->element->count;
        if (row) {
            glspv_id kept = glspv_resize_vector(
                translator, glspv_emit_extract(translator->builder, value, column), row);
            constituents.items[constituents.count++] =
                glspv_emit_conversion(translator, kept, from->scalar, type->scalar);
        }
        for (; row < type->element->count; row++)
            constituents.items[constituents.count++] = row == column ? diagonal : zero;
    }
    return constituents;
}

static glspv_id construct_matrix(struct glspv_translator *translator, const struct glspv_node *node,
                                 struct glspv_operands arguments)
{
    const struct glspv_type *type = node->type;
    bool resizes = arguments.count == 1 && node->operands->operand->type->kind != GLSPV_TYPE_VECTOR;
    struct constituents constituents =
        resizes ? resize_matrix(translator, node, (glspv_id)arguments.items[0])
                : split_arguments(translator, node, arguments, type->element->count);
    glspv_operand *next = constituents.items;
    glspv_operand columns[4];
    for (uint32_t i = 0; i < type->count; i++)
        columns[i] = consume_vector(translator, type->element, &next);
    return glspv_emit_construct(translator->builder, glspv_get_logical_type(translator, type),
                                (struct glspv_operands){columns, type->count, 0});
}

static glspv_id construct_vector(struct glspv_translator *translator, const struct glspv_node *node,
                                 struct glspv_operands arguments)
{
    struct constituents constituents =
        split_arguments(translator, node, arguments, node->type->count);
    if (constituents.count == 1)
        return glspv_emit_splat(translator->builder, (glspv_id)constituents.items[0],
                                node->type->count);
    glspv_operand *next = constituents.items;
    return consume_vector(translator, node->type, &next);
}

// Casts among references, their addresses, and acceleration structures.
static glspv_id cast_address(struct glspv_translator *translator, const struct glspv_node *node,
                             glspv_id value)
{
    uint32_t op = SpvOpBitcast;
    if (node->type->kind == GLSPV_TYPE_ACCELERATION_STRUCTURE)
        op = SpvOpConvertUToAccelerationStructureKHR;
    else if (node->operands->operand->type->kind == GLSPV_TYPE_SCALAR)
        op = SpvOpConvertUToPtr;
    else if (node->type->kind == GLSPV_TYPE_SCALAR)
        op = SpvOpConvertPtrToU;
    if (op == SpvOpConvertUToAccelerationStructureKHR)
        glspv_require_khr_ray_capability(translator);
    return glspv_emit_pure(translator->builder, op, glspv_get_logical_type(translator, node->type),
                           GLSPV_OPS(value));
}

static glspv_id construct_cooperative(struct glspv_translator *translator,
                                      const struct glspv_node *node, glspv_id value)
{
    const struct glspv_type *from = node->operands->operand->type;
    if (from->kind == GLSPV_TYPE_COOPERATIVE_MATRIX)
        return glspv_convert_matrix(translator, value, from, node->type, 0);
    value = glspv_emit_conversion(translator, value, from->scalar, node->type->scalar);
    return glspv_emit_construct(translator->builder, glspv_get_logical_type(translator, node->type),
                                GLSPV_OPS(value));
}

// Appends the scalars of `value`, a scalar, matrix or vector, until `scalars` has `to->count`
// items.
static void append_scalars(struct glspv_translator *translator, glspv_id value,
                           const struct glspv_type *type, const struct glspv_type *to,
                           struct glspv_operands *scalars)
{
    if (type->kind == GLSPV_TYPE_SCALAR)
        glspv_push_operand(translator->builder, scalars,
                           glspv_emit_conversion(translator, value, type->scalar, to->scalar));
    for (uint32_t i = 0; type->element && i < type->count && scalars->count < to->count; i++)
        append_scalars(translator, glspv_emit_extract(translator->builder, value, i), type->element,
                       to, scalars);
}

// Translates a constructor whose result or argument is a long vector.
static glspv_id construct_long_vector(struct glspv_translator *translator,
                                      const struct glspv_node *node,
                                      struct glspv_operands arguments)
{
    const struct glspv_type *type = node->type, *from = node->operands->operand->type;
    glspv_id id = glspv_get_logical_type(translator, type), first = (glspv_id)arguments.items[0];
    bool has_same_length =
        from->kind == type->kind && from->count == type->count && !from->length == !type->length;
    if (arguments.count == 1 && (has_same_length || from->kind == GLSPV_TYPE_SCALAR)) {
        first = glspv_emit_conversion(translator, first, from->scalar, type->scalar);
        return has_same_length ? first : glspv_emit_replicate(translator->builder, first, id);
    }
    struct glspv_operands scalars = {};
    for (uint32_t i = 0; i < arguments.count; i++)
        append_scalars(translator, (glspv_id)arguments.items[i], node->children[i]->type, type,
                       &scalars);
    assert(scalars.count > 0);
    return type->kind == GLSPV_TYPE_SCALAR ? (glspv_id)scalars.items[0]
                                           : glspv_emit_construct(translator->builder, id, scalars);
}

glspv_id glspv_construct_value(struct glspv_translator *translator, const struct glspv_node *node,
                               struct glspv_operands arguments)
{
    const struct glspv_type *type = node->type;
    glspv_id first = (glspv_id)arguments.items[0];
    if (type->kind == GLSPV_TYPE_IMAGE && arguments.count == 2)
        return glspv_combine_sampler(translator, type, first, (glspv_id)arguments.items[1]);
    glspv_id id = glspv_get_logical_type(translator, type);
    if (arguments.count == 1 && glspv_get_type_id(translator->builder, first) == id)
        return first;
    if (type->kind == GLSPV_TYPE_ARRAY || type->kind == GLSPV_TYPE_STRUCT) {
        for (uint32_t i = 0; i < arguments.count; i++)
            arguments.items[i] =
                glspv_emit_logical_copy(translator->builder, (glspv_id)arguments.items[i],
                                        glspv_get_constituent_type(translator->builder, id, i));
        return glspv_emit_construct(translator->builder, id, arguments);
    }
    if (type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX)
        return construct_cooperative(translator, node, first);
    if (type->kind == GLSPV_TYPE_REFERENCE || type->kind == GLSPV_TYPE_ACCELERATION_STRUCTURE ||
        node->operands->operand->type->kind == GLSPV_TYPE_REFERENCE)
        return cast_address(translator, node, first);
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_type *from = node->children[i]->type;
        if (glspv_is_numeric(from) && glspv_is_numeric(type))
            continue;
        if (from->kind == GLSPV_TYPE_LONG_VECTOR || type->kind == GLSPV_TYPE_LONG_VECTOR)
            return construct_long_vector(translator, node, arguments);
        glspv_raise_error(translator->ctx, &node->loc, "SPIR-V cannot construct a '%s' from a '%s'",
                          glspv_get_type_name(translator->ctx, type),
                          glspv_get_type_name(translator->ctx, from));
    }
    return type->kind == GLSPV_TYPE_MATRIX ? construct_matrix(translator, node, arguments)
                                           : construct_vector(translator, node, arguments);
}
