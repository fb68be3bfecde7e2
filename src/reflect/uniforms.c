// Blocks, loose uniforms, counters and subroutines, as the source declares them.
#include "reflect/reflector.h"

// A loose uniform's data in the default block.
struct default_block_member {
    const struct glspv_type *type;
    uint64_t offset;
};

static const struct glspv_layout default_layout = {.packing = GLSPV_PACKING_STD140};

static bool has_flat_lists(const struct glspv_reflector *reflector)
{
    return reflector->result->form != GLSPV_REFLECTION_TREE;
}

// Returns the bound uniform that corresponds to the current uniform, or to its member `name`.
static const struct glspv_uniform *find_bound_uniform(const struct glspv_reflector *reflector,
                                                      enum glspv_namespace space, const char *name)
{
    return reflector->from_gl ? glspv_map_get_name(&reflector->program->bound->by_name[space], name)
                              : reflector->current;
}

static int32_t get_opaque_descriptor_index(void *reflector, const char *path)
{
    return glspv_get_descriptor_index(
        reflector, find_bound_uniform(reflector, GLSPV_NAMESPACE_VARIABLE, path));
}

struct glspv_listed_block *glspv_list_block(struct glspv_reflector *reflector, const char *name,
                                            enum glspv_block_kind kind,
                                            const struct glspv_uniform *bound)
{
    struct glspv_listed_block *buffer = GLSPV_NEW(reflector->ctx, struct glspv_listed_block, 1);
    int32_t descriptor = glspv_get_descriptor_index(reflector, bound);
    buffer->index = (int32_t)reflector->blocks.count;
    buffer->block = (struct glspv_block){
        .name = name,
        .kind = kind,
        .stages = bound ? bound->using_stages : 0,
        .descriptor = descriptor,
        .descriptor_element = descriptor < 0 ? -1 : 0,
        .gl_binding = -1,
    };
    GLSPV_PUSH(reflector->ctx, reflector->blocks, &buffer->block);
    return buffer;
}

static uint32_t get_block_size(const struct glspv_reflector *reflector,
                               const struct glspv_uniform *uniform)
{
    const struct glspv_type *type = glspv_get_innermost_type(uniform->declared.type);
    struct glspv_layout layout = {.packing = type->packing};
    if (!type->heap_buffer && glspv_type_contains_opaque(type)) // a heap block with descriptors
        return 0;
    uint64_t size = glspv_compute_extent(type, layout).size;
    uint32_t last = type->count - 1;
    if (type->count && !glspv_get_array_element_count(type->members[last].type)) {
        struct glspv_layout inner = glspv_get_member_layout(type, last, layout);
        uint64_t end = glspv_get_member_offsets(reflector->ctx, type, layout)[last] +
                       glspv_compute_extent(type->members[last].type, inner).stride;
        size = end > size ? end : size;
    }
    if (size > INT32_MAX)
        glspv_raise_error(reflector->ctx, &uniform->declared.loc, "block '%s' is larger than 2 GB",
                          uniform->name);
    return (uint32_t)size;
}

static enum glspv_block_kind get_block_kind(const struct glspv_uniform *uniform)
{
    switch (uniform->declared.qualifiers.storage) {
    case GLSPV_STORAGE_PUSH_CONSTANT:
        return GLSPV_BLOCK_PUSH_CONSTANT;
    case GLSPV_STORAGE_SHADER_RECORD:
        return GLSPV_BLOCK_SHADER_RECORD;
    case GLSPV_STORAGE_RESOURCE_HEAP:
        return GLSPV_BLOCK_RESOURCE_HEAP;
    case GLSPV_STORAGE_SAMPLER_HEAP:
        return GLSPV_BLOCK_SAMPLER_HEAP;
    case GLSPV_STORAGE_BUFFER:
        return strncmp(uniform->name, GLSPV_COUNTER_BLOCK, strlen(GLSPV_COUNTER_BLOCK))
                   ? GLSPV_BLOCK_STORAGE
                   : GLSPV_BLOCK_ATOMIC_COUNTERS;
    default:
        return strcmp(uniform->name, GLSPV_DEFAULT_BLOCK) ? GLSPV_BLOCK_UNIFORM
                                                          : GLSPV_BLOCK_DEFAULT;
    }
}

// Adds a copy of `model` for each element of an array of blocks, incrementing its descriptor
// element and binding.
static void add_block_elements(struct glspv_reflector *reflector, struct glspv_block *model,
                               const char *name, const struct glspv_type *type)
{
    if (type->kind == GLSPV_TYPE_ARRAY && has_flat_lists(reflector)) {
        for (uint32_t i = 0; i == 0 || i < type->count; i++)
            add_block_elements(reflector, model,
                               glspv_format_string(reflector->ctx, "%s[%u]", name, i),
                               type->element);
        return;
    }
    struct glspv_block *block = &glspv_list_block(reflector, name, model->kind, nullptr)->block;
    *block = *model;
    block->name = name;
    model->descriptor_element += model->descriptor >= 0;
    model->gl_binding += model->gl_binding >= 0 && model->gl_binding < INT32_MAX;
}

static void list_block_members(struct glspv_reflector *reflector, enum glspv_block_kind kind,
                               int32_t block)
{
    const struct glspv_uniform *uniform = reflector->current;
    const struct glspv_type *type = glspv_get_innermost_type(uniform->declared.type);
    struct glspv_layout layout = {.packing = type->packing};
    const uint64_t *offsets = glspv_get_member_offsets(reflector->ctx, type, layout);
    bool storage = kind == GLSPV_BLOCK_STORAGE || kind == GLSPV_BLOCK_SHADER_RECORD;
    bool in_heap = glspv_is_heap_storage(uniform->declared.qualifiers.storage);
    bool has_fixed_offset = true; // the offset doesn't depend on the size of a descriptor
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_member *member = &type->members[i];
        struct glspv_resource_enumerator enumerator = {
            .ctx = reflector->ctx,
            .list = storage ? &reflector->buffer_variables : &reflector->uniforms,
            .first_element = storage,
            .layout = glspv_get_member_layout(type, i, layout),
            .next = glspv_make_empty_resource(uniform->using_stages),
        };
        enumerator.next.block = block;
        enumerator.next.in_heap = in_heap;
        enumerator.next.built_in = reflector->from_gl && kind == GLSPV_BLOCK_PUSH_CONSTANT;
        glspv_describe_qualifiers(&enumerator.next, &member->qualifiers, false);
        if (storage) {
            bool array =
                member->type->kind == GLSPV_TYPE_ARRAY && glspv_is_aggregate(member->type->element);
            enumerator.next.top_level_array_size = array ? (int32_t)member->type->count : 1;
            enumerator.next.top_level_array_stride =
                array ? (int32_t)glspv_compute_extent(member->type, enumerator.layout).stride : 0;
        }
        const char *name =
            *uniform->declared.name
                ? glspv_format_string(reflector->ctx, "%s.%s", uniform->name, member->name)
                : member->name;
        has_fixed_offset = (has_fixed_offset || member->qualifiers.offset != GLSPV_UNSET) &&
                           !(in_heap && glspv_type_contains_opaque(member->type));
        glspv_list_resources(&enumerator, name, member->type,
                             has_fixed_offset ? member->type : nullptr, offsets[i]);
    }
}

static void apply_resource_layout(struct glspv_block *block,
                                  const struct glspv_resource_layout *resource_layout)
{
    const struct glspv_node *offset = resource_layout->heap_offset;
    block->in_heap = resource_layout->heap;
    block->bank = resource_layout->bank;
    block->base_offset = !offset ? (int32_t)resource_layout->member_offset
                         : offset->kind == GLSPV_NODE_CONSTANT ? (int32_t)*offset->scalars
                                                               : -1;
}

static void reflect_block(struct glspv_reflector *reflector)
{
    const struct glspv_uniform *uniform = reflector->current;
    enum glspv_block_kind kind = get_block_kind(uniform);
    enum glspv_namespace space =
        kind == GLSPV_BLOCK_STORAGE ? GLSPV_NAMESPACE_STORAGE_BLOCK : GLSPV_NAMESPACE_UNIFORM_BLOCK;
    int32_t first = (int32_t)reflector->blocks.count;
    int32_t descriptor =
        glspv_get_descriptor_index(reflector, find_bound_uniform(reflector, space, uniform->name));
    struct glspv_block model = {
        .kind = kind,
        .size = get_block_size(reflector, uniform),
        .stages = uniform->using_stages,
        .descriptor = descriptor,
        .descriptor_element = descriptor < 0 ? -1 : 0,
        .gl_binding = uniform->declared.qualifiers.binding,
    };
    if (has_flat_lists(reflector) && glspv_get_array_element_count(uniform->declared.type) >
                                         reflector->ctx->limits.object_scalars)
        glspv_raise_error(reflector->ctx, &uniform->declared.loc,
                          "'%s' expands the reflection to more than %u entries", uniform->name,
                          reflector->ctx->limits.object_scalars);
    if (uniform->declared.qualifiers.resource_layout)
        apply_resource_layout(&model, uniform->declared.qualifiers.resource_layout);
    if (kind == GLSPV_BLOCK_DEFAULT) {
        reflector->result->default_block = first;
        if (has_flat_lists(reflector))
            model.initial_data = glspv_alloc(reflector->ctx, model.size);
    }
    add_block_elements(reflector, &model, uniform->name, uniform->declared.type);
    if (has_flat_lists(reflector))
        list_block_members(reflector, kind, first);
}

// Lists each `buffer_type` in a heap block once, as a block without an instance name.
static void reflect_buffer_types(struct glspv_reflector *reflector,
                                 const struct glspv_uniform *heap, const struct glspv_type *type)
{
    static const struct glspv_resource_layout in_heap = {.heap = true};
    type = glspv_get_innermost_type(type);
    if (type->kind != GLSPV_TYPE_STRUCT ||
        glspv_map_get(&reflector->buffer_types, (uintptr_t)type, 0))
        return;
    *glspv_map_get_or_insert(reflector->ctx, &reflector->buffer_types, (uintptr_t)type, 0) =
        reflector;
    if (!type->heap_buffer) {
        for (uint32_t i = 0; i < type->count; i++)
            reflect_buffer_types(reflector, heap, type->members[i].type);
        return;
    }
    struct glspv_uniform *buffer = glspv_copy_bytes(reflector->ctx, heap, sizeof *heap);
    buffer->name = type->name;
    buffer->declared.name = "";
    buffer->declared.type = type;
    buffer->declared.qualifiers.storage = type->heap_buffer;
    buffer->declared.qualifiers.resource_layout = &in_heap;
    reflector->current = buffer;
    reflect_block(reflector);
}

// Reflects the block that src/gl created for GL's loose uniforms. Its members are listed as
// declared.
static void reflect_default_block(struct glspv_reflector *reflector)
{
    const struct glspv_uniform *uniform =
        find_bound_uniform(reflector, GLSPV_NAMESPACE_UNIFORM_BLOCK, GLSPV_DEFAULT_BLOCK);
    if (!uniform)
        return;
    struct glspv_listed_block *buffer =
        glspv_list_block(reflector, uniform->name, GLSPV_BLOCK_DEFAULT, uniform);
    buffer->block.size = get_block_size(reflector, uniform);
    buffer->block.initial_data = reflector->default_bytes =
        glspv_alloc(reflector->ctx, buffer->block.size);
    reflector->result->default_block = buffer->index;

    const struct glspv_type *type = uniform->declared.type;
    const uint64_t *offsets = glspv_get_member_offsets(reflector->ctx, type, default_layout);
    struct default_block_member *members =
        GLSPV_NEW(reflector->ctx, struct default_block_member, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        members[i] = (struct default_block_member){type->members[i].type, offsets[i]};
        *glspv_map_get_or_insert_name(reflector->ctx, &reflector->default_members,
                                      type->members[i].name) = &members[i];
    }
}

static void reflect_counter(struct glspv_reflector *reflector,
                            struct glspv_resource_enumerator *enumerator)
{
    const struct glspv_variable *counter = &reflector->current->declared;
    uint32_t binding = glspv_get_value_or_zero(counter->qualifiers.binding);
    uint32_t offset = glspv_get_value_or_zero(counter->qualifiers.offset);
    struct glspv_listed_block *buffer = glspv_map_get(&reflector->counter_buffers, binding, 0);
    if (!buffer) {
        const char *name = glspv_format_string(reflector->ctx, GLSPV_COUNTER_BLOCK "%u", binding);
        buffer =
            glspv_list_block(reflector, name, GLSPV_BLOCK_ATOMIC_COUNTERS,
                             find_bound_uniform(reflector, GLSPV_NAMESPACE_STORAGE_BLOCK, name));
        buffer->block.gl_binding = (int32_t)binding;
        *glspv_map_get_or_insert(reflector->ctx, &reflector->counter_buffers, binding, 0) = buffer;
    }
    uint32_t end = offset + glspv_get_array_element_count(counter->type) * GLSPV_COUNTER_SIZE;
    buffer->block.size = end > buffer->block.size ? end : buffer->block.size;
    buffer->block.stages |= reflector->current->using_stages;
    enumerator->next.block = buffer->index;
    enumerator->next.gl_binding = (int32_t)binding;
    if (has_flat_lists(reflector))
        glspv_list_resources(enumerator, counter->name, counter->type, nullptr, offset);
}

static void reflect_loose_uniform(struct glspv_reflector *reflector)
{
    const struct glspv_variable *variable = &reflector->current->declared;
    struct glspv_resource_enumerator enumerator = {
        .ctx = reflector->ctx,
        .list = &reflector->uniforms,
        .layout = default_layout,
        .next = glspv_make_empty_resource(reflector->current->using_stages),
        .descriptor = get_opaque_descriptor_index,
        .user = reflector,
    };
    glspv_describe_qualifiers(&enumerator.next, &variable->qualifiers, false);
    if (glspv_get_innermost_type(variable->type)->kind == GLSPV_TYPE_ATOMIC_COUNTER) {
        reflect_counter(reflector, &enumerator);
        return;
    }
    enumerator.next.location = variable->qualifiers.location;
    enumerator.next.in_heap = glspv_is_in_heap(&variable->qualifiers);
    if (glspv_is_opaque(variable->type) || variable->qualifiers.handle_type)
        enumerator.next.gl_binding = variable->qualifiers.binding;

    const struct default_block_member *member =
        glspv_map_get_name(&reflector->default_members, variable->name);
    uint64_t offset = member ? member->offset : 0;
    if (member) {
        enumerator.next.block = reflector->result->default_block;
        if (variable->initializer)
            glspv_store_constant(reflector->ctx, reflector->default_bytes + offset, member->type,
                                 default_layout, variable->initializer->scalars);
    }
    if (has_flat_lists(reflector))
        glspv_list_resources(&enumerator, variable->name, variable->type,
                             member ? member->type : nullptr, offset);
}

// The input attachments of framebuffer fetch and the planes of pixel local storage are not uniforms
// in GL.
static bool is_active(const struct glspv_uniform *uniform)
{
    return uniform->using_stages && uniform->declared.qualifiers.attachment == GLSPV_UNSET &&
           !(uniform->declared.qualifiers.usage_flags & GLSPV_USAGE_SUBROUTINE);
}

static void reflect_subroutine_uniform(struct glspv_reflector *reflector, enum glspv_stage stage,
                                       const struct glspv_subroutine_uniform *uniform)
{
    const struct glspv_uniform *loose = glspv_map_get_name(
        &reflector->program->declared->by_name[GLSPV_NAMESPACE_VARIABLE], uniform->variable->name);
    if (!loose ||
        !(loose->declared.qualifiers.usage_flags & GLSPV_USAGE_SUBROUTINE)) // it is inactive
        return;
    const struct default_block_member *member =
        glspv_map_get_name(&reflector->default_members, loose->name);
    struct glspv_resource_enumerator enumerator = {
        .ctx = reflector->ctx,
        .list = &reflector->subroutine_uniforms,
        .layout = default_layout,
        .next = glspv_make_empty_resource(1U << stage),
    };
    enumerator.next.location = uniform->location;
    enumerator.next.block = reflector->result->default_block;
    enumerator.next.type_name = uniform->type;
    glspv_store_constant(reflector->ctx, reflector->default_bytes + member->offset, member->type,
                         default_layout, loose->declared.initializer->scalars);
    glspv_list_resources(&enumerator, uniform->name, member->type, member->type, member->offset);
}

void glspv_reflect_subroutines(struct glspv_reflector *reflector, const struct glspv_unit *unit)
{
    GLSPV_FOR_EACH (uniform, unit->subroutine_uniforms)
        reflect_subroutine_uniform(reflector, unit->stage, uniform);
    GLSPV_FOR_EACH (declared_subroutine, unit->subroutines) {
        struct glspv_subroutine *subroutine = GLSPV_NEW(reflector->ctx, struct glspv_subroutine, 1);
        *subroutine = (struct glspv_subroutine){
            declared_subroutine->function->name, unit->stage, (uint32_t)declared_subroutine->index,
            declared_subroutine->types.items, declared_subroutine->types.count};
        GLSPV_PUSH(reflector->ctx, reflector->subroutines, subroutine);
    }
}

void glspv_omit_zero_initial_data(struct glspv_reflector *reflector)
{
    if (!reflector->default_bytes || has_flat_lists(reflector))
        return;
    struct glspv_block *block =
        (struct glspv_block *)reflector->blocks.items[reflector->result->default_block];
    for (uint32_t i = 0; i < block->size; i++)
        if (reflector->default_bytes[i])
            return;
    block->initial_data = nullptr;
}

void glspv_reflect_uniforms(struct glspv_reflector *reflector)
{
    const struct glspv_uniforms *declared = reflector->program->declared;
    if (reflector->from_gl)
        reflect_default_block(reflector);
    for (uint32_t i = 0; i < declared->list.count; i++) {
        reflector->current = declared->list.items[i];
        if (strncmp(reflector->current->name, GLSPV_FEEDBACK_BLOCK, strlen(GLSPV_FEEDBACK_BLOCK)) ==
            0)
            continue; // listed with its captured varyings instead
        if (glspv_is_block(reflector->current->declared.type))
            reflect_block(reflector);
        else if (!reflector->from_gl || is_active(reflector->current))
            reflect_loose_uniform(reflector);
        if (reflector->current->declared.qualifiers.storage == GLSPV_STORAGE_RESOURCE_HEAP)
            reflect_buffer_types(reflector, reflector->current, reflector->current->declared.type);
    }
}
