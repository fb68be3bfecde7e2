// Translates GLSL types to SPIR-V types.
//
// One GLSL type maps to several SPIR-V types, depending on its layout. In a block with an explicit
// layout, a struct has offsets, an array has a stride, and a bool is a uint. Row-major order
// changes those values, and a block's members inherit its variable's qualifiers, such as
// `invariant` and `patch`. Properties that have no effect are ignored, so equal types share an id.
#include "translator/types/types.h"
#include "translator/interface/interface.h"

// References can chain any number of blocks. Past this depth a reference's block is translated
// after the outermost one, which bounds the stack.
enum { MAX_REFERENCE_RECURSION_DEPTH = 64 };

static glspv_id translate_type(struct glspv_translator *translator, const struct glspv_type *type,
                               struct glspv_layout layout);
static void complete_reference(struct glspv_translator *translator, const struct glspv_type *type);

static glspv_id get_small_float_type(struct glspv_translator *translator, enum glspv_scalar scalar)
{
    static const uint16_t encodings[GLSPV_SCALAR_COUNT] = {
        [GLSPV_BFLOAT16] = SpvFPEncodingBFloat16KHR,
        [GLSPV_E5M2] = SpvFPEncodingFloat8E5M2EXT,
        [GLSPV_E4M3] = SpvFPEncodingFloat8E4M3EXT,
        [GLSPV_E2M1] = SpvFPEncodingFloat4E2M1EXT,
        [GLSPV_E3M2] = SpvFPEncodingFloat6E3M2EXT,
        [GLSPV_E2M3] = SpvFPEncodingFloat6E2M3EXT,
        [GLSPV_UE8M0] = SpvFPEncodingFloat8UnsignedE8M0EXT,
        [GLSPV_MXINT8] = SpvFPEncodingMXInt8EXT,
    };
    return glspv_intern_global(translator->builder, SpvOpTypeFloat, 0,
                               GLSPV_OPS(GLSPV_LITERAL(glspv_get_scalar_bit_width(scalar)),
                                         GLSPV_LITERAL(encodings[scalar])));
}

glspv_id glspv_get_numeric_type_id(struct glspv_translator *translator, enum glspv_scalar scalar,
                                   uint32_t component_count)
{
    assert(scalar < GLSPV_SCALAR_COUNT && component_count >= 1 && component_count <= 4);
    glspv_id *id = &translator->numeric_types[scalar][component_count - 1];
    if (*id)
        return *id;
    if (component_count > 1)
        *id = glspv_intern_vector_type(
            translator->builder, glspv_get_numeric_type_id(translator, scalar, 1), component_count);
    else if (scalar == GLSPV_BOOL)
        *id = glspv_intern_bool_type(translator->builder);
    else if (glspv_is_small_float(scalar))
        *id = get_small_float_type(translator, scalar);
    else if (glspv_is_float(scalar))
        *id = glspv_intern_float_type(translator->builder, glspv_get_scalar_bit_width(scalar));
    else
        *id = glspv_intern_int_type(translator->builder, glspv_get_scalar_bit_width(scalar),
                                    glspv_is_signed(scalar));
    return *id;
}

glspv_id glspv_get_pair_type(struct glspv_translator *translator, glspv_id first, glspv_id second)
{
    return glspv_intern_global(translator->builder, SpvOpTypeStruct, 0, GLSPV_OPS(first, second));
}

static uint32_t check_byte_size(struct glspv_translator *translator, uint64_t bytes)
{
    if (bytes > UINT32_MAX)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "block size or offset of %llu bytes exceeds the SPIR-V limit of 4 GiB",
                          (unsigned long long)bytes);
    return (uint32_t)bytes;
}

static glspv_id get_array_type(struct glspv_translator *translator, const struct glspv_type *type,
                               glspv_id element, uint32_t stride)
{
    glspv_id length = type->length  ? glspv_translate_constant_expression(translator, type->length)
                      : type->count ? glspv_intern_uint(translator->builder, type->count)
                                    : 0;
    return glspv_intern_array_type(translator->builder, element, length, stride);
}

// Returns whether `type` is a vector whose `offset` is not a multiple of its alignment in `layout`.
static bool is_loosely_aligned(const struct glspv_type *type, struct glspv_layout layout,
                               uint64_t offset)
{
    return type->kind == GLSPV_TYPE_VECTOR && offset % glspv_compute_extent(type, layout).alignment;
}

static void require_scalar_layout(struct glspv_translator *translator,
                                  const struct glspv_qualifiers *block)
{
    glspv_require_vulkan_feature(translator, block->storage == GLSPV_STORAGE_SHARED
                                                 ? "workgroupMemoryExplicitLayoutScalarBlockLayout"
                                                 : "scalarBlockLayout");
}

void glspv_decorate_matrix_layout(struct glspv_translator *translator, glspv_id id, int member,
                                  const struct glspv_type *type, struct glspv_layout layout)
{
    const struct glspv_type *matrix = glspv_get_innermost_type(type);
    if (matrix->kind != GLSPV_TYPE_MATRIX)
        return;
    glspv_add_decoration(translator->builder, id, member,
                         layout.row_major ? SpvDecorationRowMajor : SpvDecorationColMajor);
    glspv_add_literal_decoration(translator->builder, id, member, SpvDecorationMatrixStride,
                                 (uint32_t)glspv_compute_extent(matrix, layout).stride);
}

static void decorate_member_layouts(struct glspv_translator *translator, glspv_id id,
                                    const struct glspv_type *type, struct glspv_layout layout,
                                    const struct glspv_qualifiers *block)
{
    struct glspv_builder *builder = translator->builder;
    uint64_t *offsets = GLSPV_NEW(translator->ctx, uint64_t, type->count);
    glspv_compute_member_offsets(type, layout, offsets);
    *glspv_map_get_or_insert(translator->ctx, &translator->memo, id,
                             (uint64_t)GLSPV_MEMO_OFFSETS << 32) = offsets;
    // A narrow long vector can straddle, and with HLSL's offsets so can a vector in a struct.
    if (block && layout.packing != GLSPV_PACKING_SCALAR &&
        glspv_compute_extent(type, layout).straddling_offsets & 1)
        require_scalar_layout(translator, block);
    for (int i = 0; i < (int)type->count; i++) {
        glspv_add_literal_decoration(builder, id, i, SpvDecorationOffset,
                                     check_byte_size(translator, offsets[i]));
        if (is_loosely_aligned(type->members[i].type, layout, offsets[i]))
            glspv_require_spirv_extension(builder, "VK_KHR_relaxed_block_layout");
        glspv_decorate_matrix_layout(translator, id, i, type->members[i].type,
                                     glspv_get_member_layout(type, (uint32_t)i, layout));
    }
}

uint32_t glspv_get_member_offset(struct glspv_translator *translator, glspv_id struct_id,
                                 uint32_t index)
{
    const uint64_t *offsets =
        glspv_map_get(&translator->memo, struct_id, (uint64_t)GLSPV_MEMO_OFFSETS << 32);
    assert(offsets && index < glspv_get_constituent_count(translator->builder, struct_id));
    return (uint32_t)offsets[index];
}

static struct glspv_operands translate_member_types(struct glspv_translator *translator,
                                                    const struct glspv_type *type,
                                                    struct glspv_layout layout)
{
    struct glspv_operands members = {GLSPV_NEW(translator->ctx, glspv_operand, type->count), 0, 0};
    const struct glspv_loc *loc = translator->builder->state.loc;
    translator->type_depth++;
    for (uint32_t i = 0; i < type->count; i++) {
        if (glspv_is_member_omitted(translator, &type->members[i]))
            continue;
        translator->builder->state.loc = type->members[i].loc.file ? &type->members[i].loc : loc;
        members.items[members.count++] = translate_type(translator, type->members[i].type,
                                                        glspv_get_member_layout(type, i, layout));
    }
    // Each of these may defer more. They run while the depth keeps them from reaching this loop.
    while (translator->type_depth == 1 && translator->deferred_references.count)
        complete_reference(
            translator,
            translator->deferred_references.items[--translator->deferred_references.count]);
    translator->type_depth--;
    translator->builder->state.loc = loc;
    return members;
}

static glspv_id declare_struct(struct glspv_translator *translator, const struct glspv_type *type,
                               struct glspv_operands members, struct glspv_layout layout,
                               const struct glspv_qualifiers *block)
{
    glspv_check_spirv_limit(translator->builder, type->count, 16383,
                            "members in a struct or block");
    glspv_id id = glspv_add_spirv_global(translator->builder, SpvOpTypeStruct, 0, members);
    glspv_emit_debug_name(translator, id, GLSPV_NO_MEMBER, type->name);
    for (uint32_t i = 0; i < type->count; i++) {
        if (glspv_is_member_omitted(translator, &type->members[i]))
            continue;
        int index = (int)glspv_get_spirv_member_index(translator, type, i);
        glspv_emit_debug_name(translator, id, index, type->members[i].name);
        glspv_decorate_member(translator, id, index, &type->members[i], block);
    }
    if (layout.packing)
        decorate_member_layouts(translator, id, type, layout, block);
    return id;
}

static glspv_id get_struct_type(struct glspv_translator *translator, const struct glspv_type *type,
                                struct glspv_layout layout)
{
    layout.row_major = layout.packing && layout.row_major && glspv_type_contains_matrix(type);
    uint32_t detail = layout.packing << 2 | layout.row_major << 1 | layout.hlsl_offsets;
    glspv_id *id = glspv_get_memo_slot(translator, GLSPV_MEMO_TYPE, (uintptr_t)type, detail);
    if (*id)
        return *id;
    struct glspv_operands members = translate_member_types(translator, type, layout);
    if (!*id) // a reference member may have declared it recursively
        *id = declare_struct(translator, type, members, layout, nullptr);
    return *id;
}

static glspv_id declare_block_type(struct glspv_translator *translator,
                                   const struct glspv_type *type,
                                   const struct glspv_qualifiers *qualifiers, uint32_t decoration)
{
    struct glspv_layout layout = {.packing = type->packing};
    if (layout.packing == GLSPV_PACKING_SCALAR)
        require_scalar_layout(translator, qualifiers);
    if (layout.packing == GLSPV_PACKING_STD430 && qualifiers->storage == GLSPV_STORAGE_UNIFORM)
        glspv_require_vulkan_feature(translator, "uniformBufferStandardLayout");
    const struct glspv_type *last = type->count ? type->members[type->count - 1].type : type;
    if (qualifiers->storage == GLSPV_STORAGE_UNIFORM && last->kind == GLSPV_TYPE_ARRAY &&
        !last->count)
        glspv_require_vulkan_feature(translator, "shaderUniformBufferUnsizedArray");
    glspv_id id = declare_struct(translator, type, translate_member_types(translator, type, layout),
                                 layout, qualifiers);
    glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER, decoration);
    return id;
}

static glspv_id *get_reference_memo(struct glspv_translator *translator,
                                    const struct glspv_type *type)
{
    return glspv_get_memo_slot(translator, GLSPV_MEMO_TYPE, (uintptr_t)type->element, UINT32_MAX);
}

static void complete_reference(struct glspv_translator *translator, const struct glspv_type *type)
{
    struct glspv_qualifiers buffer = glspv_make_qualifiers(GLSPV_STORAGE_BUFFER);
    buffer.flags = type->flags;
    glspv_id block = declare_block_type(translator, type->element, &buffer, SpvDecorationBlock);
    glspv_define_forward_pointer(translator->builder, *get_reference_memo(translator, type), block);
}

static glspv_id get_reference_type(struct glspv_translator *translator,
                                   const struct glspv_type *type)
{
    glspv_id *id = get_reference_memo(translator, type);
    if (*id)
        return *id;
    glspv_require_capability(translator->builder, SpvCapabilityPhysicalStorageBufferAddresses);
    *id = glspv_declare_forward_pointer(translator->builder);
    if (translator->type_depth > MAX_REFERENCE_RECURSION_DEPTH)
        GLSPV_PUSH(translator->ctx, translator->deferred_references, type);
    else
        complete_reference(translator, type);
    return *id;
}

static glspv_id get_intrinsic_type(struct glspv_translator *translator,
                                   const struct glspv_intrinsic *type)
{
    struct glspv_operands operands = {};
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->forms[i] == GLSPV_OPERAND_TYPE)
            glspv_push_operand(translator->builder, &operands,
                               glspv_get_logical_type(translator, type->operands[i]->type));
        else
            glspv_push_intrinsic_operand(translator, &operands, type->operands[i], type->forms[i]);
    }
    return glspv_intern_global(translator->builder, type->code, 0, operands);
}

static glspv_id get_simple_type(struct glspv_translator *translator, const struct glspv_type *type)
{
    static const struct {
        uint16_t op, capability;
    } kinds[GLSPV_TYPE_KIND_COUNT] = {
        [GLSPV_TYPE_VOID] = {SpvOpTypeVoid, 0},
        [GLSPV_TYPE_SAMPLER] = {SpvOpTypeSampler, 0},
        [GLSPV_TYPE_ACCELERATION_STRUCTURE] = {SpvOpTypeAccelerationStructureKHR, 0},
        [GLSPV_TYPE_RAY_QUERY] = {SpvOpTypeRayQueryKHR, SpvCapabilityRayQueryKHR},
        [GLSPV_TYPE_HIT_OBJECT] = {SpvOpTypeHitObjectNV, SpvCapabilityShaderInvocationReorderNV},
        [GLSPV_TYPE_HIT_OBJECT_EXT] = {SpvOpTypeHitObjectEXT,
                                       SpvCapabilityShaderInvocationReorderEXT},
    };
    if (!kinds[type->kind].op)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "type '%s' cannot be used here",
                          glspv_get_type_name(translator->ctx, type));
    glspv_require_capability(translator->builder, kinds[type->kind].capability);
    if (type->kind == GLSPV_TYPE_ACCELERATION_STRUCTURE &&
        glspv_get_stage_group(translator) != GLSPV_STAGES_RAY)
        glspv_require_capability(translator->builder, SpvCapabilityRayQueryKHR);
    return glspv_intern_global(translator->builder, kinds[type->kind].op, 0, GLSPV_NO_OPS);
}

static glspv_id translate_type(struct glspv_translator *translator, const struct glspv_type *type,
                               struct glspv_layout layout)
{
    switch (type->kind) {
    case GLSPV_TYPE_SCALAR:
    case GLSPV_TYPE_VECTOR:
        return glspv_get_numeric_type_id(
            translator, layout.packing && type->scalar == GLSPV_BOOL ? GLSPV_UINT : type->scalar,
            type->count);
    case GLSPV_TYPE_MATRIX:
        return glspv_intern_global(translator->builder, SpvOpTypeMatrix, 0,
                                   GLSPV_OPS(translate_type(translator, type->element, layout),
                                             GLSPV_LITERAL(type->count)));
    case GLSPV_TYPE_ARRAY:
        return get_array_type(
            translator, type, translate_type(translator, type->element, layout),
            layout.packing ? check_byte_size(translator, glspv_compute_extent(type, layout).stride)
                           : 0);
    case GLSPV_TYPE_STRUCT:
        return get_struct_type(translator, type, layout);
    case GLSPV_TYPE_IMAGE:
        return glspv_get_image_type_id(translator, type);
    case GLSPV_TYPE_ATOMIC_COUNTER:
        glspv_require_capability(translator->builder, SpvCapabilityAtomicStorage);
        return glspv_get_numeric_type_id(translator, GLSPV_UINT, 1);
    case GLSPV_TYPE_REFERENCE:
        return get_reference_type(translator, type);
    case GLSPV_TYPE_COOPERATIVE_MATRIX:
    case GLSPV_TYPE_TENSOR:
    case GLSPV_TYPE_TENSOR_LAYOUT:
    case GLSPV_TYPE_TENSOR_VIEW:
    case GLSPV_TYPE_VECTOR_MATRIX:
        return glspv_get_parameterized_type_id(translator, type);
    case GLSPV_TYPE_LONG_VECTOR:
        if (layout.packing && type->length) // VUID-StandaloneSpirv-Function-12294
            glspv_raise_error(
                translator->ctx, translator->builder->state.loc,
                "the length of a vector in a block cannot be a specialization constant");
        return glspv_get_long_vector_type_id(translator, type,
                                             translate_type(translator, type->element, layout));
    case GLSPV_TYPE_INTRINSIC:
        return get_intrinsic_type(translator, type->intrinsic);
    default:
        return get_simple_type(translator, type);
    }
}

glspv_id glspv_get_logical_type(struct glspv_translator *translator, const struct glspv_type *type)
{
    if (type->kind == GLSPV_TYPE_SCALAR || type->kind == GLSPV_TYPE_VECTOR)
        return glspv_get_numeric_type_id(translator, type->scalar, type->count);
    return translate_type(translator, type, (struct glspv_layout){});
}

glspv_id glspv_get_explicit_layout_type(struct glspv_translator *translator,
                                        const struct glspv_type *type, struct glspv_layout layout)
{
    return translate_type(translator, type, layout);
}

// A cooperative matrix can't be loaded from the Uniform storage class.
bool glspv_has_storage_buffers(const struct glspv_translator *translator)
{
    return translator->builder->version >= GLSPV_SPIRV(3) ||
           translator->unit->modes[GLSPV_MODE_STORAGE_BUFFER] ||
           translator->accesses_cooperative_matrices;
}

glspv_id glspv_get_variable_type_id(struct glspv_translator *translator,
                                    const struct glspv_type *type,
                                    const struct glspv_qualifiers *qualifiers)
{
    if (!glspv_get_innermost_type(type)->block)
        return glspv_get_logical_type(translator, type);
    if (type->kind == GLSPV_TYPE_ARRAY) // of descriptors or vertices, so without a stride
        return get_array_type(translator, type,
                              glspv_get_variable_type_id(translator, type->element, qualifiers), 0);
    bool old_buffer = qualifiers->storage == GLSPV_STORAGE_BUFFER &&
                      !glspv_has_storage_buffers(translator) && !type->heap_buffer;
    return declare_block_type(translator, type, qualifiers,
                              old_buffer ? SpvDecorationBufferBlock : SpvDecorationBlock);
}
