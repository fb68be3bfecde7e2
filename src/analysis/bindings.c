// Resources that share a binding. Vulkan allows such aliases ("Descriptor Set Interface"), so the
// forms that shaders use on purpose are exempt.
#include "analysis/passes.h"

enum resource_class {
    NOT_A_RESOURCE,
    UNIFORM_BUFFER,
    STORAGE_BUFFER,
    SAMPLED,
    STORAGE_IMAGE,
    OTHER
};

// A shader that aliases array blocks at this many bindings does so on purpose.
enum { SYSTEMATIC_ALIAS_COUNT = 3 };

struct overlap {
    const struct glspv_variable *variable, *owner;
    uint32_t binding;
    bool is_array_alias;
};

// For OpenGL, where each array element has a binding.
enum { MAX_CHECKED_ELEMENT_COUNT = 256 };

static enum resource_class get_resource_class(const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    if (variable->qualifiers.storage == GLSPV_STORAGE_BUFFER)
        return STORAGE_BUFFER;
    if (variable->qualifiers.storage != GLSPV_STORAGE_UNIFORM ||
        type->kind == GLSPV_TYPE_ATOMIC_COUNTER || glspv_is_in_heap(&variable->qualifiers))
        return NOT_A_RESOURCE;
    if (type->block)
        return UNIFORM_BUFFER;
    if (type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_STORAGE)
        return STORAGE_IMAGE;
    bool is_texture = type->kind == GLSPV_TYPE_IMAGE && type->image.kind <= GLSPV_IMAGE_TEXTURE;
    return is_texture || type->kind == GLSPV_TYPE_SAMPLER ? SAMPLED : OTHER;
}

static bool is_single_array_block(const struct glspv_type *type)
{
    return type->count == 1 && type->members->type->kind == GLSPV_TYPE_ARRAY;
}

static bool are_array_blocks(const struct glspv_variable *a, const struct glspv_variable *b)
{
    return a->type->block && b->type->block && a->qualifiers.storage == b->qualifiers.storage &&
           is_single_array_block(a->type) && is_single_array_block(b->type);
}

// Returns whether `a` and `b` look like two views of one descriptor.
static bool is_deliberate_alias(const struct glspv_variable *a, const struct glspv_variable *b)
{
    if (get_resource_class(a) != get_resource_class(b))
        return false;
    if (a->type->kind == GLSPV_TYPE_ARRAY && b->type->kind == GLSPV_TYPE_ARRAY)
        return true; // a bindless table
    if (a->type->block && b->type->block)
        return are_array_blocks(a, b) &&
               !glspv_is_same_type(a->type->members->type, b->type->members->type);
    // A texture and a sampler can be the halves of a combined image sampler.
    return (a->type->kind == GLSPV_TYPE_SAMPLER) != (b->type->kind == GLSPV_TYPE_SAMPLER);
}

static const char *get_resource_name(const struct glspv_variable *variable)
{
    return *variable->name ? variable->name : glspv_get_innermost_type(variable->type)->name;
}

static void report_overlap(struct glspv_analysis *analysis, const struct overlap *overlap)
{
    glspv_add_finding_note(
        glspv_add_finding(analysis, GLSPV_WARNING_OVERLAPPING_BINDINGS, &overlap->variable->loc,
                          "'%s' and '%s' both use binding %u", get_resource_name(overlap->variable),
                          get_resource_name(overlap->owner), overlap->binding),
        &overlap->owner->loc, "the other resource is declared here");
}

void glspv_analyze_bindings(struct glspv_analysis *analysis, const struct glspv_unit *unit)
{
    const struct glspv_options *options = &analysis->ctx->options;
    bool is_opengl = options->dialect == GLSPV_DIALECT_GL || options->target == GLSPV_TARGET_OPENGL;
    // A binding base moves one class of resources, which then has its own numbers as in OpenGL.
    bool separates_classes =
        is_opengl || options->binding_base_count || options->set_binding_base_count;
    struct glspv_map owners = {}, array_alias_owners = {};
    GLSPV_LIST(struct overlap) overlaps = {};
    for (uint32_t i = 0; i < unit->globals.count; i++) {
        struct glspv_variable *variable = unit->globals.items[i];
        const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        enum resource_class class = get_resource_class(variable);
        if (!class || qualifiers->binding == GLSPV_UNSET ||
            !(qualifiers->usage_flags & GLSPV_USAGE_STATICALLY_USED))
            continue;
        uint64_t set = qualifiers->set == GLSPV_UNSET ? 0 : (uint64_t)qualifiers->set;
        uint32_t count =
            is_opengl && variable->type->kind == GLSPV_TYPE_ARRAY ? variable->type->count : 1;
        for (uint32_t k = 0; k < count && k < MAX_CHECKED_ELEMENT_COUNT; k++) {
            uint32_t binding = (uint32_t)qualifiers->binding + k;
            void **slot = glspv_map_get_or_insert(analysis->ctx, &owners, set << 32 | binding,
                                                  separates_classes ? class : 0);
            const struct glspv_variable *owner = *slot;
            if (!owner)
                *slot = variable;
            if (!owner || (!is_opengl && is_deliberate_alias(owner, variable)))
                continue;
            struct overlap overlap = {variable, owner, binding,
                                      !is_opengl && are_array_blocks(owner, variable)};
            GLSPV_PUSH(analysis->ctx, overlaps, overlap);
            if (overlap.is_array_alias)
                glspv_map_get_or_insert(analysis->ctx, &array_alias_owners, (uintptr_t)owner, 0);
            break;
        }
    }
    for (uint32_t i = 0; i < overlaps.count; i++)
        if (!overlaps.items[i].is_array_alias || array_alias_owners.count < SYSTEMATIC_ALIAS_COUNT)
            report_overlap(analysis, &overlaps.items[i]);
}
