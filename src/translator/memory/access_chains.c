// Builds l-values, and selects their members, elements and components.
#include "translator/instrumentation/hooks.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

struct glspv_lvalue glspv_make_value_lvalue(struct glspv_translator *translator,
                                            const struct glspv_type *type, glspv_id value)
{
    return (struct glspv_lvalue){.kind = GLSPV_LVALUE_VALUE,
                                 .base = value,
                                 .type = type,
                                 .stored_type = glspv_get_type_id(translator->builder, value)};
}

struct glspv_lvalue glspv_make_memory_lvalue(struct glspv_translator *translator,
                                             const struct glspv_type *type, glspv_id pointer)
{
    glspv_id pointer_type = glspv_get_type_id(translator->builder, pointer);
    return (struct glspv_lvalue){
        .kind = GLSPV_LVALUE_MEMORY,
        .base = pointer,
        .type = type,
        .stored_type = glspv_get_pointee_type(translator->builder, pointer_type),
        .storage = glspv_get_operand(translator->builder, pointer_type, 0)};
}

static bool is_physical(const struct glspv_lvalue *lvalue)
{
    return lvalue->storage == SpvStorageClassPhysicalStorageBuffer;
}

static void append_access_step(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                               glspv_id index, uint32_t member)
{
    if (lvalue->kind == GLSPV_LVALUE_VALUE) {
        lvalue->base = glspv_emit_extract(translator->builder, lvalue->base, member);
    } else {
        struct glspv_access_step *step = GLSPV_NEW(translator->ctx, struct glspv_access_step, 1);
        *step = (struct glspv_access_step){lvalue->path, index,
                                           lvalue->path ? lvalue->path->depth + 1 : 1,
                                           lvalue->type->kind == GLSPV_TYPE_STRUCT};
        lvalue->path = step;
    }
    lvalue->stored_type =
        glspv_get_constituent_type(translator->builder, lvalue->stored_type, member);
    lvalue->type = glspv_get_element_type(lvalue->type, member);
    if (lvalue->heap && lvalue->type->heap_buffer)
        glspv_dereference_heap_buffer(translator, lvalue);
}

static void dereference_lvalue(struct glspv_translator *translator, struct glspv_lvalue *lvalue)
{
    const struct glspv_type *reference = lvalue->type;
    uint32_t flags = reference->flags | (lvalue->flags & GLSPV_ACCESS_QUALIFIERS);
    glspv_id pointer = glspv_load_lvalue(translator, lvalue);
    glspv_id guard =
        translator->checks ? glspv_instrument_dereference(translator, lvalue, pointer) : 0;
    *lvalue = glspv_make_memory_lvalue(translator, reference->element, pointer);
    lvalue->guard = guard;
    lvalue->flags = flags;
    lvalue->layout.packing = reference->element->packing;
    lvalue->address_bits = reference->alignment;
}

void glspv_select_member(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                         uint32_t member)
{
    if (lvalue->type->kind == GLSPV_TYPE_REFERENCE)
        dereference_lvalue(translator, lvalue);
    assert(lvalue->type->kind == GLSPV_TYPE_STRUCT && member < lvalue->type->count);
    const struct glspv_qualifiers *qualifiers = &lvalue->type->members[member].qualifiers;
    lvalue->flags |= qualifiers->flags & ~(uint32_t)GLSPV_NONUNIFORM;
    if (qualifiers->builtin) {
        lvalue->builtin = qualifiers->builtin;
        glspv_require_builtin_support(translator, qualifiers->builtin);
    }
    if (is_physical(lvalue)) {
        lvalue->address_bits |= glspv_get_member_offset(translator, lvalue->stored_type, member);
        lvalue->layout = glspv_get_member_layout(lvalue->type, member, lvalue->layout);
    }
    const struct glspv_type *type = lvalue->type->members[member].type;
    uint32_t index = glspv_get_spirv_member_index(translator, lvalue->type, member);
    append_access_step(translator, lvalue, glspv_intern_int(translator->builder, (int32_t)index),
                       index);
    lvalue->type = type;
}

// Only memory can be indexed dynamically. A constant is stored in a variable shared by all its
// uses.
static void move_to_memory(struct glspv_translator *translator, struct glspv_lvalue *lvalue)
{
    glspv_id value = glspv_load_lvalue(translator, lvalue);
    if (!glspv_is_constant_id(translator->builder, value)) {
        *lvalue = glspv_create_temporary_lvalue(translator, lvalue->type);
        glspv_store_lvalue(translator, lvalue, value);
        return;
    }
    glspv_id *table = glspv_get_memo_slot(translator, GLSPV_MEMO_TABLE, value, 0);
    if (!*table)
        *table = glspv_declare_global_variable(translator, SpvStorageClassPrivate,
                                               lvalue->stored_type, value);
    *lvalue = glspv_make_memory_lvalue(translator, lvalue->type, *table);
    lvalue->constant = true;
}

// Returns the byte stride between the elements of `lvalue`, which is in physical storage.
static uint32_t get_element_stride(const struct glspv_lvalue *lvalue)
{
    bool strided = lvalue->type->kind == GLSPV_TYPE_ARRAY ||
                   (lvalue->type->kind == GLSPV_TYPE_MATRIX && !lvalue->layout.row_major);
    return strided ? (uint32_t)glspv_compute_extent(lvalue->type, lvalue->layout).stride
                   : glspv_get_scalar_bit_width(lvalue->type->scalar) / 8;
}

void glspv_select_element(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                          glspv_id index)
{
    uint64_t known = 0;
    bool is_constant_index =
        glspv_get_constant_bits(translator->builder, index, &known) &&
        known < glspv_get_constituent_count(translator->builder, lvalue->stored_type);
    if (!is_constant_index && lvalue->kind != GLSPV_LVALUE_MEMORY)
        move_to_memory(translator, lvalue);
    if (is_physical(lvalue))
        lvalue->address_bits |=
            get_element_stride(lvalue) * (is_constant_index ? (uint32_t)known : 1);
    append_access_step(translator, lvalue, index, is_constant_index ? (uint32_t)known : 0);
}

void glspv_select_swizzle(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                          const uint8_t *components, uint32_t count)
{
    assert(count >= 1 && count <= 4);
    if (lvalue->component || lvalue->type->kind == GLSPV_TYPE_SCALAR) {
        if (count > 1) // only an r-value can repeat a scalar
            *lvalue = glspv_make_value_lvalue(
                translator, glspv_get_vector_type(lvalue->type->scalar, count),
                glspv_emit_splat(translator->builder, glspv_load_lvalue(translator, lvalue),
                                 count));
        return;
    }
    uint8_t composed[4] = {};
    for (uint32_t i = 0; i < count; i++)
        composed[i] = lvalue->swizzle_count ? lvalue->swizzle[components[i]] : components[i];
    memcpy(lvalue->swizzle, composed, sizeof composed);
    lvalue->swizzle_count = (uint8_t)count;
}

// `v.zyx[i]` is `v[uvec3(2, 1, 0)[i]]`.
void glspv_select_component(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                            glspv_id index)
{
    assert(lvalue->type->kind == GLSPV_TYPE_VECTOR);
    struct glspv_builder *builder = translator->builder;
    uint64_t known = 0;
    uint32_t component_count = lvalue->swizzle_count ? lvalue->swizzle_count : lvalue->type->count;
    if (glspv_get_constant_bits(builder, index, &known)) { // `v[7]` is undefined, and becomes `v.x`
        glspv_select_swizzle(translator, lvalue,
                             (uint8_t[]){(uint8_t)(known < component_count ? known : 0)}, 1);
        return;
    }
    if (lvalue->swizzle_count) {
        struct glspv_operands indices = {};
        for (uint32_t i = 0; i < component_count; i++)
            glspv_push_operand(builder, &indices, glspv_intern_uint(builder, lvalue->swizzle[i]));
        glspv_id map = glspv_emit_construct(
            builder, glspv_get_numeric_type_id(translator, GLSPV_UINT, component_count), indices);
        index = glspv_emit_pure(builder, SpvOpVectorExtractDynamic,
                                glspv_get_numeric_type_id(translator, GLSPV_UINT, 1),
                                GLSPV_OPS(map, index));
    }
    lvalue->swizzle_count = 0;
    lvalue->component = index;
}

glspv_id glspv_emit_access_chain(struct glspv_translator *translator,
                                 const struct glspv_lvalue *lvalue)
{
    assert(lvalue->kind == GLSPV_LVALUE_MEMORY);
    struct glspv_builder *builder = translator->builder;
    if (!lvalue->path)
        return lvalue->heap ? glspv_emit_heap_pointer(translator, lvalue, GLSPV_OPS(lvalue->base))
                            : lvalue->base;
    glspv_operand buffer[8];
    uint32_t count = lvalue->path->depth + 1;
    struct glspv_operands chain = {
        count <= GLSPV_COUNT(buffer) ? buffer : GLSPV_NEW(translator->ctx, glspv_operand, count),
        count, 0};
    chain.items[0] = lvalue->base;
    for (const struct glspv_access_step *step = lvalue->path; step; step = step->previous)
        chain.items[step->depth] = step->index;
    if (lvalue->heap)
        return glspv_emit_heap_pointer(translator, lvalue, chain);
    glspv_id type = glspv_intern_pointer_type(builder, lvalue->storage, lvalue->stored_type);
    return lvalue->flags & GLSPV_NONUNIFORM
               ? glspv_emit_nonuniform(builder, SpvOpAccessChain, type, chain)
               : glspv_emit_pure(builder, SpvOpAccessChain, type, chain);
}

glspv_id glspv_emit_lvalue_pointer(struct glspv_translator *translator, struct glspv_lvalue lvalue)
{
    struct glspv_builder *builder = translator->builder;
    if (lvalue.kind != GLSPV_LVALUE_MEMORY || lvalue.swizzle_count > 1)
        glspv_raise_error(
            translator->ctx, builder->state.loc,
            "this operand must be a variable in memory, or a member or element of one");
    if (lvalue.component || lvalue.swizzle_count)
        glspv_select_element(translator, &lvalue,
                             lvalue.component ? lvalue.component
                                              : glspv_intern_uint(builder, lvalue.swizzle[0]));
    return glspv_emit_access_chain(translator, &lvalue);
}
