// Binding layouts beyond set and binding: GL_EXT_descriptor_heap and its structured form,
// GL_NV_push_constant_bank, and the attachments of GL_QCOM_tile_shading.
#include "frontend/sema/extensions/extensions.h"
#include "tree/evaluate.h"
#include "tree/layout.h"
#include "tree/visitor.h"

// Copies the layout before it is modified, because the declarators of one declaration may share it.
static struct glspv_resource_layout *unshare_resource_layout(struct glspv_sema *sema,
                                                             struct glspv_qualifiers *qualifiers)
{
    struct glspv_resource_layout *resource_layout =
        GLSPV_NEW(sema->ctx, struct glspv_resource_layout, 1);
    if (qualifiers->resource_layout)
        *resource_layout = *qualifiers->resource_layout;
    qualifiers->resource_layout = resource_layout;
    return resource_layout;
}

// Stops at a side effect, or at a read of writable memory.
static enum glspv_visit_action find_mutable_operand([[maybe_unused]] void *state,
                                                    const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_ASSIGN || node->kind == GLSPV_NODE_CALL ||
        node->type == glspv_get_void_type())
        return GLSPV_VISIT_STOP;
    if (node->kind != GLSPV_NODE_VARIABLE && !glspv_is_access_expression(node))
        return GLSPV_VISIT_CHILDREN;
    enum glspv_storage storage = glspv_get_access_storage(node);
    bool is_read_only = glspv_get_access_flags(node) & GLSPV_READONLY ||
                        storage == GLSPV_STORAGE_CONSTANT || storage == GLSPV_STORAGE_UNIFORM ||
                        storage == GLSPV_STORAGE_PUSH_CONSTANT || storage == GLSPV_STORAGE_INPUT ||
                        storage == GLSPV_STORAGE_SHADER_RECORD || glspv_is_heap_storage(storage);
    return is_read_only ? GLSPV_VISIT_SKIP : GLSPV_VISIT_STOP;
}

// The extension doesn't specify when a non-constant offset is evaluated, so it is stored in a
// global at shader start. Returns NULL for the offset 0.
static const struct glspv_node *build_heap_offset(struct glspv_sema *sema,
                                                  const struct glspv_token *loc_token,
                                                  const struct glspv_node *specified)
{
    const struct glspv_type *uint_type = glspv_get_scalar_type(GLSPV_UINT);
    if (!glspv_check_readable(sema, loc_token, specified))
        return nullptr;
    bool known = specified->kind == GLSPV_NODE_CONSTANT;
    if (!glspv_is_integer_scalar_type(specified->type) ||
        glspv_get_scalar_bit_width(specified->type->scalar) > 32 ||
        (known && (uint64_t)glspv_extend_integer_bits(specified->type->scalar,
                                                      *specified->scalars) > INT32_MAX) ||
        glspv_visit_tree(specified, find_mutable_operand, nullptr)) {
        glspv_report_error(sema, loc_token,
                           "'heap_offset' must be an integer of at most 32 bits that is read-only "
                           "and not negative");
        return nullptr;
    }
    struct glspv_node *value =
        glspv_build_cast(sema, loc_token, uint_type, glspv_clone_expression(sema, specified));
    if (glspv_is_constant_expression(value))
        return known && !*specified->scalars ? nullptr : value;

    struct glspv_qualifiers qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_GLOBAL);
    struct glspv_variable_decl *global =
        glspv_create_variable_decl(sema, "heap_offset", uint_type, &qualifiers);
    glspv_register_global(sema, global);
    struct glspv_node *store = glspv_build_store(
        sema, loc_token, glspv_build_variable_reference(sema, loc_token, global), value);
    GLSPV_PUSH(sema->ctx, sema->declarations.initializers, store);
    return glspv_build_variable_reference(sema, loc_token, global);
}

void glspv_apply_resource_layout(struct glspv_sema *sema, struct glspv_qualifiers *qualifiers,
                                 const struct glspv_layout_item *item,
                                 enum glspv_resource_layout_qualifier layout)
{
    struct glspv_resource_layout *resource_layout = unshare_resource_layout(sema, qualifiers);
    uint32_t value = (uint32_t)item->value;
    resource_layout->heap |= layout == GLSPV_IN_HEAP;
    resource_layout->tile |= layout == GLSPV_IN_TILE;
    if (layout == GLSPV_BANK || layout == GLSPV_MEMBER_OFFSET) {
        *(layout == GLSPV_BANK ? &resource_layout->bank : &resource_layout->member_offset) = value;
        resource_layout->banked = true;
    } else if (layout == GLSPV_DESCRIPTOR_STRIDE || layout == GLSPV_DESCRIPTOR_SIZE) {
        if (!value || (layout == GLSPV_DESCRIPTOR_STRIDE && value & (value - 1)))
            glspv_report_error(sema, item->name, "'%s' must be %s, not %lld",
                               item->name->identifier->text,
                               layout == GLSPV_DESCRIPTOR_STRIDE ? "a power of two" : "at least 1",
                               (long long)value);
        resource_layout->descriptor_size = value;
    } else if (layout == GLSPV_HEAP_OFFSET) {
        resource_layout->heap_offset = build_heap_offset(sema, item->name, item->expression);
    }
}

void glspv_begin_heap_block(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                            struct glspv_type *block)
{
    struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    bool is_type = specifiers->layout_flags & GLSPV_SPECIFIER_BUFFER_TYPE;
    if (glspv_is_heap_storage(qualifiers->storage)) {
        unshare_resource_layout(sema, qualifiers)->heap = true;
        block->hlsl_offsets = false;
        if (block->packing != GLSPV_PACKING_SCALAR)
            glspv_report_error(sema, specifiers->loc_token,
                               "a heap block always has the scalar layout, but '%s' has another",
                               block->name);
        return;
    }
    if (!is_type && !glspv_is_in_heap(qualifiers) &&
        !(specifiers->layout_flags & GLSPV_SPECIFIER_REFERENCE))
        return;
    if (specifiers->layout_flags & GLSPV_SPECIFIER_REFERENCE ||
        (qualifiers->storage != GLSPV_STORAGE_UNIFORM &&
         qualifiers->storage != GLSPV_STORAGE_BUFFER)) {
        glspv_report_error(sema, specifiers->loc_token,
                           "only a uniform or buffer block without 'buffer_reference' can have a "
                           "descriptor in a heap, not '%s'",
                           block->name);
        return;
    }
    if (is_type && (qualifiers->resource_layout || qualifiers->set != GLSPV_UNSET ||
                    qualifiers->binding != GLSPV_UNSET))
        glspv_report_error(
            sema, specifiers->loc_token,
            "'buffer_type' block '%s' can't have 'set', 'binding' or a heap layout qualifier",
            block->name);
    block->heap_buffer = qualifiers->storage;
    block->flags = is_type ? qualifiers->flags & GLSPV_MEMORY_QUALIFIERS : 0;
}

// Returns the first opaque type in `type` that `heap` can't contain, or NULL.
static const struct glspv_type *find_type_unsupported_in_heap(const struct glspv_type *type,
                                                              enum glspv_storage heap)
{
    type = glspv_get_innermost_type(type);
    if (!(glspv_get_type_contents(type) & GLSPV_HAS_OPAQUE))
        return nullptr;
    if (type->kind == GLSPV_TYPE_STRUCT && !type->heap_buffer) {
        const struct glspv_type *found = nullptr;
        for (uint32_t i = 0; i < type->count && !found; i++)
            found = find_type_unsupported_in_heap(type->members[i].type, heap);
        return found;
    }
    if (heap == GLSPV_STORAGE_SAMPLER_HEAP)
        return type->kind == GLSPV_TYPE_SAMPLER ? nullptr : type;
    bool is_image = type->kind == GLSPV_TYPE_IMAGE && (type->image.kind == GLSPV_IMAGE_TEXTURE ||
                                                       type->image.kind == GLSPV_IMAGE_STORAGE);
    return is_image || type->heap_buffer || type->kind == GLSPV_TYPE_ACCELERATION_STRUCTURE ||
                   type->kind == GLSPV_TYPE_TENSOR
               ? nullptr
               : type;
}

void glspv_check_heap_member(struct glspv_sema *sema, const struct glspv_token *name,
                             const struct glspv_type *block, uint32_t index)
{
    const struct glspv_member *member = &block->members[index];
    const struct glspv_qualifiers *qualifiers = &member->qualifiers;
    const struct glspv_type *inner = glspv_get_innermost_type(member->type),
                            *unsupported_type =
                                find_type_unsupported_in_heap(inner, qualifiers->storage);
    if (unsupported_type)
        glspv_report_error(sema, name, "a %s heap can't contain '%s'",
                           qualifiers->storage == GLSPV_STORAGE_SAMPLER_HEAP ? "sampler"
                                                                             : "resource",
                           glspv_format_diagnostic_type(sema, unsupported_type));
    if (qualifiers->resource_layout && !glspv_is_opaque(inner) && !inner->heap_buffer)
        glspv_report_error(sema, name,
                           "member '%s' is not a descriptor and can't have 'descriptor_size'",
                           member->name);
    if (qualifiers->offset == GLSPV_UNSET)
        return;
    // A descriptor's alignment is its size, which is known only if the source specifies it.
    uint32_t alignment =
        !(glspv_get_type_contents(inner) & GLSPV_HAS_OPAQUE)
            ? glspv_compute_extent(inner, (struct glspv_layout){.packing = GLSPV_PACKING_SCALAR})
                  .alignment
        : qualifiers->resource_layout ? qualifiers->resource_layout->descriptor_size
                                      : 0;
    if (alignment && (uint32_t)qualifiers->offset % alignment)
        glspv_report_error(sema, name, "the offset of '%s' must be a multiple of its alignment, %u",
                           member->name, alignment);
}

static void check_heap_resource(struct glspv_sema *sema, const struct glspv_token *name,
                                const struct glspv_qualifiers *qualifiers,
                                const struct glspv_type *type)
{
    const struct glspv_type *inner = glspv_get_innermost_type(type);
    if (glspv_is_heap_storage(qualifiers->storage)) {
        if (type != inner)
            glspv_report_error(sema, name, "heap block '%s' can't be an array",
                               name->identifier->text);
    } else if (qualifiers->set != GLSPV_UNSET || qualifiers->binding != GLSPV_UNSET) {
        glspv_report_error(sema, name,
                           "'%s' can't have both 'descriptor_heap' and a set or binding",
                           name->identifier->text);
    } else if (type == inner) {
        glspv_report_error(sema, name, "'%s' must be an array to have 'descriptor_heap'",
                           name->identifier->text);
    } else if (!inner->heap_buffer && inner->kind != GLSPV_TYPE_SAMPLER &&
               (!glspv_is_opaque(inner) ||
                find_type_unsupported_in_heap(inner, GLSPV_STORAGE_RESOURCE_HEAP))) {
        glspv_report_error(sema, name, "a heap has no descriptor of type '%s'",
                           glspv_format_diagnostic_type(sema, inner));
    }
}

static void check_bank(struct glspv_sema *sema, const struct glspv_token *name,
                       const struct glspv_qualifiers *qualifiers, const struct glspv_type *block)
{
    struct glspv_layout layout =
        glspv_get_member_layout(block, 0, (struct glspv_layout){.packing = block->packing});
    uint32_t alignment = glspv_compute_extent(block->members[0].type, layout).alignment;
    if (qualifiers->storage != GLSPV_STORAGE_PUSH_CONSTANT)
        glspv_report_error(sema, name,
                           "'%s' must be a push constant block to have 'bank' or 'member_offset'",
                           name->identifier->text);
    else if (qualifiers->resource_layout->member_offset % alignment)
        glspv_report_error(
            sema, name,
            "'member_offset' must be a multiple of the first member's alignment, %u, but is %lld",
            alignment, (long long)qualifiers->resource_layout->member_offset);
}

void glspv_check_resource_layout(struct glspv_sema *sema, const struct glspv_token *name,
                                 const struct glspv_qualifiers *qualifiers,
                                 const struct glspv_type *type)
{
    const struct glspv_resource_layout *resource_layout = qualifiers->resource_layout;
    const struct glspv_type *inner = glspv_get_innermost_type(type);
    if (resource_layout->heap)
        check_heap_resource(sema, name, qualifiers, type);
    else if (resource_layout->descriptor_size || resource_layout->heap_offset)
        glspv_report_error(
            sema, name, "'descriptor_stride' and 'heap_offset' on '%s' require 'descriptor_heap'",
            name->identifier->text);
    if (resource_layout->banked && inner->count)
        check_bank(sema, name, qualifiers, inner);
    if (resource_layout->tile && (inner->kind != GLSPV_TYPE_IMAGE ||
                                  inner->image.dim != GLSPV_DIM_2D || resource_layout->heap))
        glspv_report_error(
            sema, name,
            "tile attachment '%s' must be a 2D image, texture or sampler with a binding",
            name->identifier->text);
}
