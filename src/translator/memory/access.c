// Loads and stores through l-values.
#include "translator/instrumentation/hooks.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"
#include "tree/properties.h"

bool glspv_is_buffer_lvalue(const struct glspv_lvalue *lvalue)
{
    return lvalue->storage == SpvStorageClassUniform ||
           lvalue->storage == SpvStorageClassStorageBuffer ||
           lvalue->storage == SpvStorageClassPhysicalStorageBuffer;
}

struct glspv_lvalue glspv_remove_swizzle(const struct glspv_lvalue *lvalue)
{
    struct glspv_lvalue unswizzled = *lvalue;
    unswizzled.swizzle_count = 0;
    unswizzled.component = 0;
    return unswizzled;
}

// Returns the l-value of one component of a vector, or of one element of an array.
static struct glspv_lvalue get_component_lvalue(struct glspv_translator *translator,
                                                const struct glspv_lvalue *lvalue,
                                                uint32_t component_index)
{
    struct glspv_lvalue component = glspv_remove_swizzle(lvalue);
    glspv_select_element(translator, &component,
                         lvalue->component
                             ? lvalue->component
                             : glspv_intern_uint(translator->builder, component_index));
    return component;
}

static GLSPV_INLINE struct glspv_memory_access describe_access(struct glspv_translator *translator,
                                                               const struct glspv_lvalue *lvalue,
                                                               enum glspv_access direction)
{
    struct glspv_memory_access access = {.kind = lvalue->constant ? GLSPV_MEMORY_CONSTANT
                                                                  : GLSPV_MEMORY_ORDINARY};
    if (!(lvalue->flags & GLSPV_ACCESS_QUALIFIERS) &&
        lvalue->storage != SpvStorageClassPhysicalStorageBuffer)
        return access;
    // The qualifiers of an image apply to its texels, not to its descriptor.
    uint32_t flags = glspv_is_opaque(lvalue->type) ? 0 : lvalue->flags;
    if (flags & GLSPV_VOLATILE)
        access.kind = GLSPV_MEMORY_VOLATILE;
    else if (flags & (GLSPV_ANY_COHERENT | GLSPV_NONPRIVATE) &&
             lvalue->storage != SpvStorageClassFunction && !lvalue->constant)
        access.kind = GLSPV_MEMORY_COHERENT;
    access.operands = glspv_build_memory_operands(translator, lvalue, direction);
    return access;
}

// A physical pointer to an array doesn't carry its member's RowMajor, and spirv-val checks its
// stride as if the matrices were column-major. So only pointers to the elements are formed.
static bool is_accessed_by_element(const struct glspv_translator *translator,
                                   const struct glspv_lvalue *lvalue)
{
    if (!lvalue->layout.row_major || lvalue->type->kind != GLSPV_TYPE_ARRAY)
        return false;
    const struct glspv_type *element = glspv_get_innermost_type(lvalue->type);
    return element->kind == GLSPV_TYPE_MATRIX && element->count != element->element->count &&
           glspv_get_constituent_count(translator->builder, lvalue->stored_type);
}

static glspv_id load_elements(struct glspv_translator *translator,
                              const struct glspv_lvalue *lvalue)
{
    uint32_t count = lvalue->type->count;
    glspv_count_expansion(translator->builder, count);
    struct glspv_operands elements = {GLSPV_NEW(translator->ctx, glspv_operand, count), count, 0};
    for (uint32_t i = 0; i < count; i++) {
        struct glspv_lvalue element = get_component_lvalue(translator, lvalue, i);
        elements.items[i] = glspv_load_lvalue(translator, &element);
    }
    glspv_id type = glspv_get_logical_type(translator, lvalue->type);
    return glspv_emit_construct(translator->builder, type, elements);
}

// Returns true for a whole variable of a scalar or vector type, without access qualifiers. That is
// most of what code reads and writes.
static bool is_plain_private_variable(const struct glspv_lvalue *lvalue)
{
    return (lvalue->storage == SpvStorageClassFunction ||
            lvalue->storage == SpvStorageClassPrivate) &&
           !lvalue->path && !lvalue->flags && !lvalue->constant && !lvalue->builtin &&
           glspv_is_scalar_or_vector(lvalue->type);
}

// Ignores the swizzle and the component of `lvalue`.
static glspv_id load_memory(struct glspv_translator *translator, const struct glspv_lvalue *lvalue)
{
    if (is_accessed_by_element(translator, lvalue))
        return load_elements(translator, lvalue);
    if (lvalue->type->heap_buffer ||
        (lvalue->heap && glspv_is_aggregate(lvalue->type) &&
         (lvalue->type->block || !lvalue->type->count || glspv_type_contains_opaque(lvalue->type))))
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "an object of type '%s' in a heap cannot be loaded as a whole",
                          glspv_get_type_name(translator->ctx, lvalue->type));
    struct glspv_builder *builder = translator->builder;
    if (lvalue->storage == SpvStorageClassOutput && translator->unit->stage == GLSPV_STAGE_MESH &&
        glspv_has_capability(builder, SpvCapabilityMeshShadingEXT))
        glspv_raise_error(translator->ctx, builder->state.loc,
                          "Vulkan does not allow a mesh shader to read its outputs (type '%s')",
                          glspv_get_type_name(translator->ctx, lvalue->type));
    glspv_id pointer = glspv_emit_access_chain(translator, lvalue);
    bool is_opaque = glspv_is_opaque(lvalue->type);
    if (is_opaque && lvalue->flags & GLSPV_NONUNIFORM)
        return glspv_emit_nonuniform(builder, SpvOpLoad, lvalue->stored_type, GLSPV_OPS(pointer));
    glspv_id type =
        is_opaque ? lvalue->stored_type : glspv_get_logical_type(translator, lvalue->type);
    return glspv_emit_spirv_load(builder, lvalue->stored_type, type, pointer,
                                 describe_access(translator, lvalue, GLSPV_ACCESS_READ));
}

static glspv_id load_unswizzled(struct glspv_translator *translator,
                                const struct glspv_lvalue *lvalue)
{
    if (lvalue->kind == GLSPV_LVALUE_VALUE)
        return lvalue->base;
    return is_plain_private_variable(lvalue)
               ? glspv_read_variable(translator->builder, lvalue->base)
               : load_memory(translator, lvalue);
}

glspv_id glspv_apply_swizzle(struct glspv_translator *translator, const struct glspv_lvalue *lvalue,
                             glspv_id vector)
{
    if (lvalue->component)
        return glspv_emit_pure(translator->builder, SpvOpVectorExtractDynamic,
                               glspv_get_logical_type(translator, lvalue->type->element),
                               GLSPV_OPS(vector, lvalue->component));
    if (lvalue->swizzle_count)
        return glspv_emit_shuffle(translator->builder, vector, vector, lvalue->swizzle,
                                  lvalue->swizzle_count);
    return vector;
}

// `v.x` loads only that component: other invocations may be writing `v.y`, and a storage capability
// alone does not allow extraction from an 8- or 16-bit vector.
glspv_id glspv_load_lvalue(struct glspv_translator *translator, const struct glspv_lvalue *lvalue)
{
    if (lvalue->guard)
        return glspv_instrument_load(translator, *lvalue);
    bool one_component = lvalue->component || lvalue->swizzle_count == 1;
    if (lvalue->kind == GLSPV_LVALUE_MEMORY && one_component) {
        struct glspv_lvalue component =
            get_component_lvalue(translator, lvalue, lvalue->swizzle[0]);
        return load_memory(translator, &component);
    }
    return glspv_apply_swizzle(translator, lvalue, load_unswizzled(translator, lvalue));
}

static void store_unswizzled(struct glspv_translator *translator, const struct glspv_lvalue *lvalue,
                             glspv_id value)
{
    struct glspv_builder *builder = translator->builder;
    if (is_plain_private_variable(lvalue) &&
        glspv_get_type_id(builder, value) == lvalue->stored_type) {
        glspv_write_variable(builder, lvalue->base, value);
        return;
    }
    if (lvalue->kind == GLSPV_LVALUE_VALUE || glspv_is_opaque(lvalue->type))
        glspv_raise_error(translator->ctx, builder->state.loc,
                          "SPIR-V cannot assign to this expression of type '%s'",
                          glspv_get_type_name(translator->ctx, lvalue->type));
    if (is_accessed_by_element(translator, lvalue)) {
        glspv_count_expansion(builder, lvalue->type->count);
        for (uint32_t i = 0; i < lvalue->type->count; i++) {
            struct glspv_lvalue element = get_component_lvalue(translator, lvalue, i);
            store_unswizzled(translator, &element, glspv_emit_extract(builder, value, i));
        }
        return;
    }
    translator->writes_depth |= lvalue->builtin == GLSPV_BUILTIN_FRAG_DEPTH;
    translator->writes_stencil |= lvalue->builtin == GLSPV_BUILTIN_FRAG_STENCIL_REF;
    glspv_id guard = glspv_is_buffer_lvalue(lvalue) ? glspv_get_write_guard(translator) : 0;
    glspv_begin_guard(builder, guard);
    glspv_id pointer = glspv_emit_access_chain(translator, lvalue);
    glspv_emit_spirv_store(builder, pointer, value,
                           describe_access(translator, lvalue, GLSPV_ACCESS_WRITE));
    glspv_end_guard(builder, guard, 0);
}

// Returns the base vector of `lvalue`, with `value` in the selected components.
static glspv_id merge_components(struct glspv_translator *translator,
                                 const struct glspv_lvalue *lvalue, glspv_id value)
{
    struct glspv_builder *builder = translator->builder;
    uint32_t component_count = lvalue->type->count;
    glspv_id old =
        lvalue->swizzle_count == component_count ? value : load_unswizzled(translator, lvalue);
    if (lvalue->component)
        return glspv_emit_pure(builder, SpvOpVectorInsertDynamic, glspv_get_type_id(builder, old),
                               GLSPV_OPS(old, value, lvalue->component));
    if (lvalue->swizzle_count == 1)
        return glspv_emit_pure(builder, SpvOpCompositeInsert, glspv_get_type_id(builder, old),
                               GLSPV_OPS(value, old, GLSPV_LITERAL(lvalue->swizzle[0])));
    uint8_t shuffle_indices[4] = {0, 1, 2, 3};
    for (uint32_t i = 0; i < lvalue->swizzle_count; i++)
        shuffle_indices[lvalue->swizzle[i]] = (uint8_t)(component_count + i);
    return glspv_emit_shuffle(builder, old, value, shuffle_indices, component_count);
}

// NVIDIA's 580 driver drops a store to one component of a 64-bit output. The whole vector can be
// written back if no other invocation can write its other components.
static bool is_exclusive_64bit_output(const struct glspv_translator *translator,
                                      const struct glspv_lvalue *lvalue)
{
    return lvalue->storage == SpvStorageClassOutput &&
           glspv_get_scalar_bit_width(lvalue->type->scalar) == 64 &&
           translator->unit->stage <= GLSPV_STAGE_GEOMETRY && !(lvalue->flags & GLSPV_PATCH);
}

// In memory that other invocations can access, only the components that the source writes are
// stored.
static bool stores_by_component(const struct glspv_translator *translator,
                                const struct glspv_lvalue *lvalue)
{
    bool private_memory =
        lvalue->storage == SpvStorageClassFunction || lvalue->storage == SpvStorageClassPrivate;
    if (lvalue->kind != GLSPV_LVALUE_MEMORY || lvalue->swizzle_count == lvalue->type->count ||
        is_exclusive_64bit_output(translator, lvalue))
        return false;
    return lvalue->swizzle_count <= 1 || !private_memory;
}

static bool type_contains_precise(const struct glspv_type *type)
{
    return glspv_is_aggregate(type) &&
           glspv_get_content_flags(type) & GLSPV_CONTAINS_PRECISE_MEMBER;
}

// Mesa's drivers lower a store to a dynamically indexed component to a load and a store of the
// whole vector. That overwrites concurrent stores by other invocations of the patch.
static void store_patch_component(struct glspv_translator *translator,
                                  const struct glspv_lvalue *lvalue, glspv_id value)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_lvalue unswizzled = glspv_remove_swizzle(lvalue);
    for (uint32_t component_index = 0; component_index < lvalue->type->count; component_index++) {
        glspv_id number = glspv_intern_constant(
            builder, glspv_get_type_id(builder, lvalue->component), component_index);
        glspv_id is_selected =
            glspv_emit_pure(builder, SpvOpIEqual, glspv_intern_bool_type(builder),
                            GLSPV_OPS(lvalue->component, number));
        glspv_begin_guard(builder, is_selected);
        struct glspv_lvalue component =
            get_component_lvalue(translator, &unswizzled, component_index);
        store_unswizzled(translator, &component, value);
        glspv_end_guard(builder, is_selected, 0);
    }
}

static void store_components(struct glspv_translator *translator, const struct glspv_lvalue *lvalue,
                             glspv_id value)
{
    if (!lvalue->swizzle_count && !lvalue->component) {
        store_unswizzled(translator, lvalue, value);
    } else if (!stores_by_component(translator, lvalue)) {
        struct glspv_lvalue unswizzled = glspv_remove_swizzle(lvalue);
        store_unswizzled(translator, &unswizzled, merge_components(translator, lvalue, value));
    } else if (lvalue->component && lvalue->flags & GLSPV_PATCH) {
        store_patch_component(translator, lvalue, value);
    } else {
        uint32_t count = lvalue->component ? 1 : lvalue->swizzle_count;
        for (uint32_t i = 0; i < count; i++) {
            struct glspv_lvalue component =
                get_component_lvalue(translator, lvalue, lvalue->swizzle[i]);
            store_unswizzled(translator, &component,
                             count == 1 ? value
                                        : glspv_emit_extract(translator->builder, value, i));
        }
    }
}

void glspv_store_lvalue(struct glspv_translator *translator, const struct glspv_lvalue *lvalue,
                        glspv_id value)
{
    if (lvalue->flags & GLSPV_PRECISE || type_contains_precise(lvalue->type))
        glspv_mark_precise(translator->builder, value);
    if (translator->checks)
        glspv_instrument_store(translator, *lvalue, value, store_components);
    else
        store_components(translator, lvalue, value);
}
