// The types in a descriptor heap.
//
// Non-opaque data has the scalar layout. A descriptor's size is device-dependent, and is also its
// alignment. So the offsets and strides that depend on it are constant expressions:
//
//   struct { uint n; texture2D t; }   has `t` at   (4 + size - 1) / size * size
#include "translator/interface/interface.h"
#include "translator/types/types.h"
#include "tree/node_builder.h"

struct type_layout {
    glspv_id type;
    glspv_id size, alignment; // constants
};

static struct type_layout compute_type_layout(struct glspv_translator *translator,
                                              const struct glspv_type *type,
                                              struct glspv_layout layout,
                                              const struct glspv_resource_layout *resource_layout);

static glspv_id get_uint_type(struct glspv_translator *translator)
{
    return glspv_get_numeric_type_id(translator, GLSPV_UINT, 1);
}

static glspv_id get_byte_count_constant(struct glspv_translator *translator, uint64_t count)
{
    if (count > UINT32_MAX)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "block size or offset of %llu bytes exceeds the SPIR-V limit of 4 GiB",
                          (unsigned long long)count);
    return glspv_intern_uint(translator->builder, (uint32_t)count);
}

static glspv_id emit_constant_operation(struct glspv_translator *translator, uint32_t op,
                                        glspv_id x, glspv_id y)
{
    uint64_t left = 0, right = 0;
    bool known = glspv_get_constant_bits(translator->builder, x, &left),
         both = glspv_get_constant_bits(translator->builder, y, &right) && known;
    if (both)
        return get_byte_count_constant(translator, op == SpvOpIAdd   ? left + right
                                                   : op == SpvOpISub ? left - right
                                                   : op == SpvOpIMul ? left * right
                                                                     : left / right);
    if (op == SpvOpIAdd && known && !left)
        return y;
    return glspv_intern_global(translator->builder, SpvOpSpecConstantOp, get_uint_type(translator),
                               GLSPV_OPS(GLSPV_LITERAL(op), x, y));
}

static glspv_id round_up(struct glspv_translator *translator, glspv_id value, glspv_id alignment)
{
    if (value == get_byte_count_constant(translator, 0) || value == alignment)
        return value;
    glspv_id biased =
        emit_constant_operation(translator, SpvOpIAdd, value,
                                emit_constant_operation(translator, SpvOpISub, alignment,
                                                        get_byte_count_constant(translator, 1)));
    return emit_constant_operation(
        translator, SpvOpIMul, emit_constant_operation(translator, SpvOpUDiv, biased, alignment),
        alignment);
}

static glspv_id emit_constant_max(struct glspv_translator *translator, glspv_id x, glspv_id y)
{
    uint64_t left = 0, right = 0;
    if (x == y || (glspv_get_constant_bits(translator->builder, x, &left) &&
                   glspv_get_constant_bits(translator->builder, y, &right)))
        return left > right ? x : y;
    glspv_id greater = glspv_intern_global(translator->builder, SpvOpSpecConstantOp,
                                           glspv_intern_bool_type(translator->builder),
                                           GLSPV_OPS(GLSPV_LITERAL(SpvOpUGreaterThan), x, y));
    return glspv_intern_global(translator->builder, SpvOpSpecConstantOp, get_uint_type(translator),
                               GLSPV_OPS(GLSPV_LITERAL(SpvOpSelect), greater, x, y));
}

uint32_t glspv_get_heap_buffer_storage_class(struct glspv_translator *translator,
                                             const struct glspv_type *block)
{
    if (block->heap_buffer == GLSPV_STORAGE_UNIFORM)
        return SpvStorageClassUniform;
    glspv_require_spirv_extension(translator->builder, "SPV_KHR_storage_buffer_storage_class");
    return SpvStorageClassStorageBuffer;
}

static struct type_layout
compute_descriptor_layout(struct glspv_translator *translator, const struct glspv_type *type,
                          const struct glspv_resource_layout *resource_layout)
{
    glspv_id id =
        type->heap_buffer
            ? glspv_intern_global(
                  translator->builder, SpvOpTypeBufferEXT, 0,
                  GLSPV_OPS(GLSPV_LITERAL(glspv_get_heap_buffer_storage_class(translator, type))))
            : glspv_get_logical_type(translator, type);
    glspv_id size = resource_layout && resource_layout->descriptor_size
                        ? get_byte_count_constant(translator, resource_layout->descriptor_size)
                        : glspv_intern_global(translator->builder, SpvOpConstantSizeOfEXT,
                                              get_uint_type(translator), GLSPV_OPS(id));
    return (struct type_layout){id, size, size};
}

static struct type_layout compute_array_layout(struct glspv_translator *translator,
                                               const struct glspv_type *type,
                                               struct type_layout element)
{
    if (type->length && glspv_get_scalar_bit_width(type->length->type->scalar) != 32)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "the size of an array in a heap must have 32 bits, not type '%s'",
                          glspv_get_type_name(translator->ctx, type->length->type));
    glspv_id length = type->length ? glspv_translate_constant_expression(translator, type->length)
                                   : get_byte_count_constant(translator, type->count);
    glspv_id id = type->count ? glspv_add_spirv_global(translator->builder, SpvOpTypeArray, 0,
                                                       GLSPV_OPS(element.type, length))
                              : glspv_add_spirv_global(translator->builder, SpvOpTypeRuntimeArray,
                                                       0, GLSPV_OPS(element.type));
    glspv_require_min_spirv_version(translator, "an array of descriptors in a heap", 2);
    glspv_add_annotation(translator->builder, SpvOpDecorateId,
                         GLSPV_OPS(id, GLSPV_LITERAL(SpvDecorationArrayStrideIdEXT), element.size));
    return (struct type_layout){
        id, emit_constant_operation(translator, SpvOpIMul, element.size, length),
        element.alignment};
}

static bool is_qualified_image(const struct glspv_type *type, uint32_t flags)
{
    type = glspv_get_innermost_type(type);
    bool is_image = type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_STORAGE;
    return flags & GLSPV_MEMORY_QUALIFIERS && (is_image || type->kind == GLSPV_TYPE_TENSOR);
}

static void decorate_members(struct glspv_translator *translator, glspv_id id,
                             const struct glspv_type *type, struct glspv_layout layout,
                             const glspv_id *offsets)
{
    glspv_emit_debug_name(translator, id, GLSPV_NO_MEMBER, type->name);
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_member *member = &type->members[i];
        glspv_emit_debug_name(translator, id, (int)i, member->name);
        glspv_add_annotation(
            translator->builder, SpvOpMemberDecorateIdEXT,
            GLSPV_OPS(id, GLSPV_LITERAL(i), GLSPV_LITERAL(SpvDecorationOffsetIdEXT), offsets[i]));
        glspv_decorate_matrix_layout(translator, id, (int)i, member->type,
                                     glspv_get_member_layout(type, i, layout));
        glspv_decorate_intrinsics(translator, id, (int)i, member->qualifiers.decorations);
    }
}

// A descriptor's alignment is known only to the driver.
static void check_alignment(struct glspv_translator *translator, const struct glspv_member *member,
                            glspv_id offset_id, glspv_id alignment_id)
{
    uint64_t offset = 0, alignment = 0;
    if (glspv_get_constant_bits(translator->builder, offset_id, &offset) &&
        glspv_get_constant_bits(translator->builder, alignment_id, &alignment) && alignment &&
        offset % alignment)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "heap_offset puts '%s' at offset %u, which is not a multiple of %u",
                          member->name, (unsigned)offset, (unsigned)alignment);
}

// `base_offset` is a constant that is added to the member offsets of a heap block, or 0.
static struct type_layout compute_struct_layout(struct glspv_translator *translator,
                                                const struct glspv_type *type,
                                                struct glspv_layout layout, glspv_id base_offset)
{
    uint64_t kind = (uint64_t)GLSPV_MEMO_HEAP_STRUCT << 32 | layout.row_major;
    const struct type_layout *known = glspv_map_get(&translator->memo, (uintptr_t)type, kind);
    if (known)
        return *known;

    glspv_check_spirv_limit(translator->builder, type->count, 16383,
                            "members in a struct or block");
    struct glspv_operands members = {};
    glspv_id *offsets = GLSPV_NEW(translator->ctx, glspv_id, type->count);
    glspv_id end = get_byte_count_constant(translator, 0), alignment = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_qualifiers *qualifiers = &type->members[i].qualifiers;
        struct type_layout member = compute_type_layout(translator, type->members[i].type,
                                                        glspv_get_member_layout(type, i, layout),
                                                        qualifiers->resource_layout);
        offsets[i] = qualifiers->offset == GLSPV_UNSET
                         ? round_up(translator, end, member.alignment)
                         : get_byte_count_constant(translator, (uint32_t)qualifiers->offset);
        if (qualifiers->align > 0)
            offsets[i] = round_up(translator, offsets[i],
                                  get_byte_count_constant(translator, (uint32_t)qualifiers->align));
        end = emit_constant_operation(translator, SpvOpIAdd, offsets[i], member.size);
        if (base_offset) {
            offsets[i] = emit_constant_operation(translator, SpvOpIAdd, offsets[i], base_offset);
            check_alignment(translator, &type->members[i], offsets[i], member.alignment);
        }
        alignment = alignment ? emit_constant_max(translator, alignment, member.alignment)
                              : member.alignment;
        glspv_push_operand(translator->builder, &members, member.type);
    }
    struct type_layout struct_layout = {
        glspv_add_spirv_global(translator->builder, SpvOpTypeStruct, 0, members),
        round_up(translator, end, alignment), alignment};
    decorate_members(translator, struct_layout.type, type, layout, offsets);
    *glspv_map_get_or_insert(translator->ctx, &translator->memo, (uintptr_t)type, kind) =
        glspv_copy_bytes(translator->ctx, &struct_layout, sizeof struct_layout);
    return struct_layout;
}

static struct type_layout compute_type_layout(struct glspv_translator *translator,
                                              const struct glspv_type *type,
                                              struct glspv_layout layout,
                                              const struct glspv_resource_layout *resource_layout)
{
    if (!glspv_type_contains_opaque(type)) {
        struct glspv_extent extent = glspv_compute_extent(type, layout);
        return (struct type_layout){glspv_get_explicit_layout_type(translator, type, layout),
                                    get_byte_count_constant(translator, extent.size),
                                    get_byte_count_constant(translator, extent.alignment)};
    }
    if (type->kind == GLSPV_TYPE_ARRAY)
        return compute_array_layout(
            translator, type,
            compute_type_layout(translator, type->element, layout, resource_layout));
    if (type->kind == GLSPV_TYPE_STRUCT && !type->heap_buffer)
        return compute_struct_layout(translator, type, layout, 0);
    return compute_descriptor_layout(translator, type, resource_layout);
}

bool glspv_is_heap_offset_in_type(const struct glspv_variable *variable)
{
    const struct glspv_node *offset = variable->qualifiers.resource_layout->heap_offset;
    return offset &&
           !(offset->kind == GLSPV_NODE_VARIABLE &&
             offset->variable->qualifiers.storage == GLSPV_STORAGE_GLOBAL) &&
           glspv_is_heap_storage(variable->qualifiers.storage) &&
           glspv_type_contains_opaque(variable->type);
}

// An image in a heap has no variable, so its memory qualifiers decorate a member of a block.
glspv_id glspv_get_heap_type(struct glspv_translator *translator,
                             const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = variable->type;
    if (is_qualified_image(type, qualifiers->flags)) {
        struct glspv_member *array = GLSPV_NEW(translator->ctx, struct glspv_member, 1);
        *array = (struct glspv_member){variable->name, type, *qualifiers, variable->loc};
        type = glspv_create_block_type(translator->ctx, variable->name, GLSPV_PACKING_SCALAR, array,
                                       1);
    }
    const struct glspv_layout layout = {.packing = GLSPV_PACKING_SCALAR};
    glspv_id id =
        glspv_is_heap_offset_in_type(variable)
            ? compute_struct_layout(translator, type, layout,
                                    glspv_translate_constant_expression(
                                        translator, qualifiers->resource_layout->heap_offset))
                  .type
            : compute_type_layout(translator, type, layout, qualifiers->resource_layout).type;
    if (type->kind != GLSPV_TYPE_STRUCT)
        return id;
    glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER, SpvDecorationBlock);
    for (uint32_t i = 0; i < type->count; i++) {
        uint32_t flags = qualifiers->flags | type->members[i].qualifiers.flags;
        if (is_qualified_image(type->members[i].type, flags))
            glspv_decorate_memory(translator, id, (int)i, flags);
    }
    return id;
}
