#include "tree/properties.h"

static uint32_t get_opaque_flags(const struct glspv_type *type)
{
    return GLSPV_CONTAINS_OPAQUE |
           (!glspv_is_handle_type(type)               ? GLSPV_CONTAINS_NON_HANDLE_OPAQUE
            : type->image.kind == GLSPV_IMAGE_STORAGE ? GLSPV_CONTAINS_IMAGE_HANDLE
                                                      : GLSPV_CONTAINS_SAMPLER_HANDLE);
}

uint32_t glspv_get_content_flags(const struct glspv_type *type)
{
    uint32_t flags = 0;
    type = glspv_get_innermost_type(type);
    if (type->properties)
        return type->properties->content_flags;
    if (type->kind == GLSPV_TYPE_VECTOR && type->count > 2 &&
        (type->scalar == GLSPV_INT64 || type->scalar == GLSPV_UINT64))
        flags |= GLSPV_CONTAINS_WIDE_INTEGER_VECTOR;
    if (type->kind != GLSPV_TYPE_STRUCT)
        return flags | (glspv_is_opaque(type) ? get_opaque_flags(type) : GLSPV_CONTAINS_DATA) |
               (type->kind == GLSPV_TYPE_MATRIX ? GLSPV_CONTAINS_MATRIX : 0);
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_member *member = &type->members[i];
        flags |= glspv_get_content_flags(member->type) |
                 (member->qualifiers.flags & GLSPV_PRECISE ? GLSPV_CONTAINS_PRECISE_MEMBER : 0);
    }
    return flags | (type->heap_buffer ? GLSPV_CONTAINS_OPAQUE : 0);
}

uint32_t glspv_get_scalar_offset(const struct glspv_type *type, uint32_t index)
{
    if (type->properties)
        return type->properties->scalar_offsets[index];
    uint32_t offset = 0;
    for (uint32_t i = 0; i < index; i++)
        offset += glspv_count_scalars(type->members[i].type);
    return offset;
}

void glspv_cache_struct_properties(struct glspv_context *ctx, struct glspv_type *type)
{
    type->properties = nullptr;
    if (type->block)
        return;
    uint32_t *offsets = GLSPV_NEW(ctx, uint32_t, type->count);
    for (uint32_t i = 1; i < type->count; i++)
        offsets[i] = offsets[i - 1] + glspv_count_scalars(type->members[i - 1].type);
    struct glspv_struct_properties *properties = GLSPV_NEW(ctx, struct glspv_struct_properties, 1);
    properties->content_flags = glspv_get_content_flags(type);
    properties->scalar_count = glspv_count_scalars(type);
    properties->location_count = glspv_count_locations(type);
    properties->uniform_location_count = glspv_count_uniform_locations(type);
    properties->component_count = (uint32_t)glspv_count_components(type);
    properties->scalar_offsets = offsets;
    type->properties = properties;
}
