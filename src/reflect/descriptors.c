// The bindings of a program's descriptor set layouts.
#include "reflect/reflector.h"

#include <assert.h>
#include <stdlib.h>

// A descriptor and its index in the reflection.
struct slot {
    struct glspv_descriptor descriptor;
    int priority; // 2 if its variable is used, plus 1 if its binding is explicit
    int32_t index;
};

// Returns the variable of `uniform` as it appears in a module, with its final set and binding.
static const struct glspv_variable *get_bound_variable(const struct glspv_uniform *uniform)
{
    return uniform->variables[uniform->first_stage];
}

static uint32_t get_descriptor_set(const struct glspv_variable *variable)
{
    return glspv_get_value_or_zero(variable->qualifiers.set);
}

static bool is_sampler_or_texture(enum glspv_descriptor_type type)
{
    return type == GLSPV_DESCRIPTOR_SAMPLER || type == GLSPV_DESCRIPTOR_SAMPLED_IMAGE ||
           type == GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
}

// A sampler and a texture may share a binding, which is then a combined image sampler.
static bool is_compatible_descriptor(enum glspv_descriptor_type bound,
                                     enum glspv_descriptor_type required)
{
    return bound == required ||
           (bound == GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER && is_sampler_or_texture(required));
}

// Variables may alias a binding, and glslc's assignment leaves dead ones at binding 0. Those with
// the highest priority determine the descriptor.
static void add_alias(struct slot *slot, const struct slot *alias)
{
    struct glspv_descriptor *merged = &slot->descriptor;
    const struct glspv_descriptor *aliased = &alias->descriptor;
    uint32_t stages = merged->stages | aliased->stages;
    if (alias->priority > slot->priority) {
        *slot = *alias;
    } else if (alias->priority == slot->priority) {
        if (merged->type != aliased->type && is_sampler_or_texture(merged->type) &&
            is_sampler_or_texture(aliased->type))
            merged->type = GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER;
        if (merged->count && (!aliased->count || aliased->count > merged->count))
            merged->count = aliased->count;
    }
    merged->stages = stages;
}

static int compare_by_binding(const void *a, const void *b)
{
    const struct glspv_descriptor *x = &(*(struct slot *const *)a)->descriptor;
    const struct glspv_descriptor *y = &(*(struct slot *const *)b)->descriptor;
    if (x->set != y->set)
        return x->set < y->set ? -1 : 1;
    return x->binding < y->binding ? -1 : x->binding > y->binding;
}

void glspv_reflect_descriptors(struct glspv_reflector *reflector)
{
    const struct glspv_uniforms *bound = reflector->program->bound;
    struct slot **slots = GLSPV_NEW(reflector->ctx, struct slot *, bound->list.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < bound->list.count; i++) {
        const struct glspv_uniform *uniform = bound->list.items[i];
        const struct glspv_variable *variable = get_bound_variable(uniform);
        if (!glspv_is_descriptor(variable))
            continue;
        struct slot *slot = GLSPV_NEW(reflector->ctx, struct slot, 1);
        slot->priority = 2 * (uniform->using_stages != 0) +
                         (uniform->declared.qualifiers.binding != GLSPV_UNSET);
        bool bindless = variable->qualifiers.usage_flags & GLSPV_USAGE_HANDLE_ARRAY;
        slot->descriptor = (struct glspv_descriptor){
            .name = bindless ? GLSPV_HANDLE_ARRAY : uniform->name,
            .type = glspv_get_descriptor_type(variable),
            .set = get_descriptor_set(variable),
            .binding = (uint32_t)variable->qualifiers.binding,
            .count = glspv_get_array_element_count(variable->type),
            .stages = uniform->declaring_stages,
            .attachment = variable->qualifiers.attachment,
            .uint_view = uniform->has_uint_view,
            .bindless = bindless,
        };
        void **known = glspv_map_get_or_insert(reflector->ctx, &reflector->slots,
                                               slot->descriptor.set, slot->descriptor.binding);
        if (*known)
            add_alias(*known, slot);
        else
            *known = slots[count++] = slot;
    }
    if (count)
        qsort(slots, count, sizeof *slots, compare_by_binding);

    const struct glspv_descriptor **list =
        GLSPV_NEW(reflector->ctx, const struct glspv_descriptor *, count);
    for (uint32_t i = 0; i < count; i++) {
        slots[i]->index = (int32_t)i;
        list[i] = &slots[i]->descriptor;
    }
    reflector->result->descriptors = list;
    reflector->result->descriptor_count = count;
}

int32_t glspv_get_descriptor_index(const struct glspv_reflector *reflector,
                                   const struct glspv_uniform *uniform)
{
    const struct glspv_variable *variable = uniform ? get_bound_variable(uniform) : nullptr;
    if (!variable || !glspv_is_descriptor(variable))
        return -1;
    const struct slot *slot = glspv_map_get(&reflector->slots, get_descriptor_set(variable),
                                            (uint32_t)variable->qualifiers.binding);
    assert(slot);
    return is_compatible_descriptor(slot->descriptor.type, glspv_get_descriptor_type(variable))
               ? slot->index
               : -1;
}
