#include "link/slot_allocator.h"

#include "tree/interface.h"

static void check_range(struct glspv_context *ctx, const struct glspv_variable *owner,
                        uint64_t first, uint32_t count)
{
    if (count > ctx->limits.object_scalars || first + count > INT32_MAX)
        glspv_raise_error(ctx, &owner->loc, "the bindings or locations of '%s' are out of range",
                          *owner->name ? owner->name : glspv_get_innermost_type(owner->type)->name);
}

const struct glspv_variable *glspv_reserve_slots(struct glspv_context *ctx,
                                                 struct glspv_slot_allocator *allocator,
                                                 const struct glspv_variable *owner, uint64_t set,
                                                 uint64_t first, uint32_t count)
{
    const struct glspv_variable *other = nullptr;
    check_range(ctx, owner, first, count);
    for (uint32_t i = 0; i < count; i++) {
        void **slot = glspv_map_get_or_insert(ctx, &allocator->owners, set, first + i);
        other = other ? other : *slot;
        *slot = (void *)owner;
    }
    return other;
}

int32_t glspv_allocate_slots(struct glspv_context *ctx, struct glspv_slot_allocator *allocator,
                             const struct glspv_variable *owner, uint64_t set, uint32_t base,
                             uint32_t count)
{
    check_range(ctx, owner, base, count);
    void **cursor = glspv_map_get_or_insert(ctx, &allocator->cursors, set, base);
    uint64_t first = *cursor ? (uintptr_t)*cursor : base;
    while (glspv_map_get(&allocator->owners, set, first))
        first++;
    *cursor = (void *)(uintptr_t)first;
    for (uint64_t slot_index = first; slot_index < first + count; slot_index++)
        if (glspv_map_get(&allocator->owners, set, slot_index))
            first = slot_index + 1;
    glspv_reserve_slots(ctx, allocator, owner, set, first, count);
    return (int32_t)first;
}

static enum glspv_binding_kind get_binding_kind(const struct glspv_options *options,
                                                const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    bool is_buffer = variable->qualifiers.storage == GLSPV_STORAGE_BUFFER;
    bool is_storage_image =
        type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_STORAGE;
    if (options->hlsl_io_mapping && (is_buffer || is_storage_image) &&
        !(variable->qualifiers.flags & GLSPV_READONLY))
        return GLSPV_BINDING_UNORDERED_ACCESS;
    if (is_buffer) // in HLSL, a read-only buffer has a texture register
        return options->hlsl_io_mapping ? GLSPV_BINDING_TEXTURE : GLSPV_BINDING_STORAGE_BUFFER;
    if (is_storage_image)
        return GLSPV_BINDING_IMAGE;
    switch (type->kind) {
    case GLSPV_TYPE_IMAGE:
        return type->image.kind == GLSPV_IMAGE_COMBINED ? GLSPV_BINDING_COMBINED_SAMPLER
                                                        : GLSPV_BINDING_TEXTURE;
    case GLSPV_TYPE_SAMPLER:
        return GLSPV_BINDING_SAMPLER;
    case GLSPV_TYPE_ACCELERATION_STRUCTURE:
        return GLSPV_BINDING_ACCELERATION_STRUCTURE;
    case GLSPV_TYPE_TENSOR:
        return GLSPV_BINDING_TENSOR;
    default:
        return GLSPV_BINDING_UNIFORM_BUFFER;
    }
}

static bool base_applies(const struct glspv_binding_base *entry, enum glspv_stage stage,
                         enum glspv_binding_kind kind)
{
    return entry->kind == kind && (entry->stage == stage || entry->stage == GLSPV_STAGE_AUTO);
}

// Overwrites `*base` if the options have a base for `kind` in `stage` and `set`.
static void read_binding_base(const struct glspv_options *options, enum glspv_stage stage,
                              enum glspv_binding_kind kind, uint32_t set, uint32_t *base)
{
    for (size_t i = 0; i < options->binding_base_count; i++) {
        const struct glspv_binding_base *entry = &options->binding_bases[i];
        if (base_applies(entry, stage, kind))
            *base = entry->base;
    }
    for (size_t i = 0; i < options->set_binding_base_count; i++) {
        const struct glspv_set_binding_base *entry = &options->set_binding_bases[i];
        if (entry->set == set && base_applies(&entry->base, stage, kind))
            *base = entry->base.base;
    }
}

static uint32_t get_binding_base(const struct glspv_options *options, enum glspv_stage stage,
                                 enum glspv_binding_kind kind, uint32_t set)
{
    uint32_t base = 0;
    if (options->hlsl_io_mapping && kind == GLSPV_BINDING_IMAGE)
        return base; // HLSL has no register type for a read-only image
    if (kind == GLSPV_BINDING_COMBINED_SAMPLER)
        read_binding_base(options, stage, GLSPV_BINDING_TEXTURE, set, &base);
    else if (kind == GLSPV_BINDING_ACCELERATION_STRUCTURE || kind == GLSPV_BINDING_TENSOR)
        read_binding_base(options, stage, GLSPV_BINDING_UNIFORM_BUFFER, set, &base);
    read_binding_base(options, stage, kind, set, &base);
    return base;
}

void glspv_assign_binding(struct glspv_context *ctx, struct glspv_slot_allocator *allocator,
                          enum glspv_stage stage, struct glspv_variable *variable)
{
    struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    uint32_t set = glspv_get_value_or_zero(qualifiers->set);
    enum glspv_binding_kind kind = get_binding_kind(&ctx->options, variable);
    uint32_t base = get_binding_base(&ctx->options, stage, kind, set);
    uint64_t space = ctx->options.bindings_per_kind ? (uint64_t)kind << 32 | set : set;

    // In OpenGL each element of an array has a binding of its own.
    uint32_t count = ctx->options.target == GLSPV_TARGET_OPENGL
                         ? glspv_get_array_element_count(variable->type)
                         : 1;
    count += !count;
    if (qualifiers->binding == GLSPV_UNSET) {
        qualifiers->binding = glspv_allocate_slots(ctx, allocator, variable, space, base, count);
    } else {
        uint64_t binding = (uint64_t)base + (uint32_t)qualifiers->binding;
        glspv_reserve_slots(ctx, allocator, variable, space, binding, count);
        qualifiers->binding = (int32_t)binding;
    }
}
