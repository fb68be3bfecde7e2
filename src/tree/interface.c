#include "tree/interface.h"

bool glspv_is_block(const struct glspv_type *type)
{
    return glspv_get_innermost_type(type)->block;
}

uint32_t glspv_get_array_element_count(const struct glspv_type *type)
{
    uint64_t count = 1;
    for (; type->kind == GLSPV_TYPE_ARRAY; type = type->element) {
        count *= type->count;
        count = count < INT32_MAX ? count : INT32_MAX;
    }
    return (uint32_t)count;
}

const struct glspv_type *glspv_get_io_type(enum glspv_stage stage,
                                           const struct glspv_variable *variable)
{
    const struct glspv_type *type = variable->type;
    bool arrayed =
        type->kind == GLSPV_TYPE_ARRAY && glspv_is_arrayed_io(stage, &variable->qualifiers);
    return arrayed ? type->element : type;
}

const uint64_t *glspv_get_member_offsets(struct glspv_context *ctx, const struct glspv_type *type,
                                         struct glspv_layout layout)
{
    uint64_t *offsets = GLSPV_NEW(ctx, uint64_t, type->count);
    glspv_compute_member_offsets(type, layout, offsets);
    return offsets;
}

bool glspv_is_builtin(const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    return variable->qualifiers.builtin ||
           (type->block && type->count && type->members[0].qualifiers.builtin);
}

bool glspv_is_legacy_builtin(const struct glspv_variable *variable)
{
    return !glspv_is_builtin(variable) && strncmp(variable->name, "gl_", 3) == 0;
}

bool glspv_is_descriptor(const struct glspv_variable *variable)
{
    enum glspv_storage storage = variable->qualifiers.storage;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    return (storage == GLSPV_STORAGE_UNIFORM || storage == GLSPV_STORAGE_BUFFER) &&
           !glspv_is_in_heap(&variable->qualifiers) &&
           (type->block || (glspv_is_opaque(type) && type->kind != GLSPV_TYPE_ATOMIC_COUNTER));
}

enum glspv_descriptor_type glspv_get_descriptor_type(const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    bool texels = type->image.dim == GLSPV_DIM_BUFFER;
    if (type->block)
        return variable->qualifiers.storage == GLSPV_STORAGE_BUFFER
                   ? GLSPV_DESCRIPTOR_STORAGE_BUFFER
                   : GLSPV_DESCRIPTOR_UNIFORM_BUFFER;
    if (type->kind == GLSPV_TYPE_TENSOR)
        return GLSPV_DESCRIPTOR_TENSOR;
    if (type->kind != GLSPV_TYPE_IMAGE)
        return type->kind == GLSPV_TYPE_SAMPLER ? GLSPV_DESCRIPTOR_SAMPLER
                                                : GLSPV_DESCRIPTOR_ACCELERATION_STRUCTURE;
    if (type->image.kind == GLSPV_IMAGE_SUBPASS)
        return GLSPV_DESCRIPTOR_INPUT_ATTACHMENT;
    if (type->image.kind == GLSPV_IMAGE_STORAGE)
        return texels ? GLSPV_DESCRIPTOR_STORAGE_TEXEL_BUFFER : GLSPV_DESCRIPTOR_STORAGE_IMAGE;
    if (texels)
        return GLSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    return type->image.kind == GLSPV_IMAGE_COMBINED ? GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER
                                                    : GLSPV_DESCRIPTOR_SAMPLED_IMAGE;
}
