// The type tree: the variables of the modules' interface, and each type that they reach. Types are
// interned by their contents, so the stages and layouts that agree on a type share its entry.
#include "reflect/reflector.h"

// A referenced block is listed before its reference, so that equal references share an entry. In a
// cycle, or beyond this recursion depth, it is listed later.
static constexpr uint32_t MAX_EAGER_DEPTH = 64;
static constexpr int32_t DEFAULT_REFERENCE_ALIGNMENT = 16; // GL_EXT_buffer_reference

struct type_entry {
    struct glspv_reflected_type type;
    int32_t index;
    const struct glspv_type *deferred_block; // of a reference whose `element` is not yet set
};

// A node in the trie of the values that identify a type.
struct type_key {
    struct type_entry *entry;
};

struct referenced_block {
    struct type_entry *reference; // NULL while the block is being listed
};

struct tree_builder {
    struct glspv_context *ctx;
    const struct glspv_reflector *reflector;
    struct glspv_member_usage usage;
    GLSPV_LIST(struct type_entry *) entries;
    GLSPV_LIST(const struct glspv_reflected_variable *) variables;
    struct glspv_map entries_by_type;   // by type object and layout
    struct glspv_map referenced_blocks; // by type object
    struct glspv_map names, keys;
    uint32_t depth;
    uint32_t variable_flags; // of the variable whose type is being reflected
};

static const struct glspv_layout no_layout = {.packing = GLSPV_PACKING_NONE};

static struct type_key *extend_key(struct tree_builder *builder, const struct type_key *key,
                                   uint64_t value)
{
    void **slot = glspv_map_get_or_insert(builder->ctx, &builder->keys, (uintptr_t)key, value);
    if (!*slot)
        *slot = GLSPV_NEW(builder->ctx, struct type_key, 1);
    return *slot;
}

static struct type_key *extend_key_with_name(struct tree_builder *builder,
                                             const struct type_key *key, const char *name)
{
    void **slot = glspv_map_get_or_insert_name(builder->ctx, &builder->names, name);
    if (!*slot)
        *slot = (void *)name;
    return extend_key(builder, key, (uintptr_t)*slot);
}

static uint64_t pack_pair(int32_t high, int32_t low)
{
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

static struct type_entry *add_entry(struct tree_builder *builder,
                                    const struct glspv_reflected_type *type)
{
    struct type_entry *entry = GLSPV_NEW(builder->ctx, struct type_entry, 1);
    *entry = (struct type_entry){.type = *type, .index = (int32_t)builder->entries.count};
    GLSPV_PUSH(builder->ctx, builder->entries, entry);
    return entry;
}

// The name determines the components and the length, and with a member's name its stages.
static struct type_entry *intern_type(struct tree_builder *builder,
                                      const struct glspv_reflected_type *type)
{
    const uint64_t values[] = {
        pack_pair(type->size, type->alignment),
        pack_pair(type->stride, type->element),
        pack_pair(type->length, type->length_id),
        pack_pair(type->target_alignment,
                  (int32_t)type->kind << 2 | type->row_major << 1 | type->specialized),
    };
    struct type_key *key = extend_key_with_name(builder, nullptr, type->name);
    for (size_t i = 0; i < GLSPV_COUNT(values); i++)
        key = extend_key(builder, key, values[i]);
    for (size_t i = 0; i < type->member_count; i++) {
        const struct glspv_reflected_member *member = type->members[i];
        key = extend_key_with_name(builder, key, member->name);
        key = extend_key(builder, key, pack_pair(member->type, member->offset));
        key = extend_key(builder, key,
                         pack_pair(member->location, member->readonly << 1 | member->writeonly));
    }
    if (!key->entry)
        key->entry = add_entry(builder, type);
    return key->entry;
}

static int32_t narrow_byte_count(uint64_t byte_count)
{
    return byte_count > INT32_MAX ? -1 : (int32_t)byte_count;
}

// In a heap block, the size of a descriptor is device-specific.
static bool contains_descriptor(const struct glspv_type *type)
{
    return glspv_get_innermost_type(type)->heap_buffer || glspv_type_contains_opaque(type);
}

static struct glspv_reflected_type make_type(struct tree_builder *builder,
                                             const struct glspv_type *type,
                                             enum glspv_type_class kind, struct glspv_layout layout)
{
    struct glspv_reflected_type result = {
        .name = glspv_get_type_name(builder->ctx, type),
        .kind = kind,
        .size = -1,
        .alignment = -1,
        .stride = -1,
        .element = -1,
        .target_alignment = -1,
        .length = -1,
        .length_id = -1,
    };
    if (layout.packing == GLSPV_PACKING_NONE)
        return result;
    struct glspv_extent extent = glspv_compute_extent(type, layout);
    result.size = narrow_byte_count(extent.size);
    result.alignment = (int32_t)extent.alignment;
    if (kind == GLSPV_CLASS_ARRAY || kind == GLSPV_CLASS_MATRIX)
        result.stride = narrow_byte_count(extent.stride);
    return result;
}

static int32_t reflect_type(struct tree_builder *builder, const struct glspv_type *type,
                            struct glspv_layout layout);

static struct type_entry *reflect_numeric_type(struct tree_builder *builder,
                                               const struct glspv_type *type,
                                               struct glspv_layout layout)
{
    enum glspv_type_class kind = type->kind == GLSPV_TYPE_SCALAR   ? GLSPV_CLASS_SCALAR
                                 : type->kind == GLSPV_TYPE_MATRIX ? GLSPV_CLASS_MATRIX
                                                                   : GLSPV_CLASS_VECTOR;
    struct glspv_reflected_type result = make_type(builder, type, kind, layout);
    result.component_type = glspv_get_component_type(type->scalar);
    result.rows = kind == GLSPV_CLASS_MATRIX ? type->element->count : type->count;
    result.columns = kind == GLSPV_CLASS_MATRIX ? type->count : 1;
    result.row_major = kind == GLSPV_CLASS_MATRIX && layout.row_major;
    return intern_type(builder, &result);
}

static struct type_entry *reflect_array(struct tree_builder *builder, const struct glspv_type *type,
                                        struct glspv_layout layout)
{
    struct glspv_reflected_type result =
        make_type(builder, type, GLSPV_CLASS_ARRAY, contains_descriptor(type) ? no_layout : layout);
    result.element = reflect_type(builder, type->element, layout);
    result.length = (int32_t)type->count;
    result.specialized = type->length;
    if (type->length && type->length->kind == GLSPV_NODE_VARIABLE)
        result.length_id = type->length->variable->qualifiers.constant_id;
    return intern_type(builder, &result);
}

// Returns the location that GL reports for the uniform `name` outside any block, or -1.
static int32_t get_gl_location(const struct tree_builder *builder, const char *name)
{
    const struct glspv_uniform *uniform = glspv_map_get_name(
        &builder->reflector->program->declared->by_name[GLSPV_NAMESPACE_VARIABLE], name);
    return uniform ? uniform->declared.qualifiers.location : -1;
}

static struct type_entry *reflect_struct(struct tree_builder *builder,
                                         const struct glspv_type *type, struct glspv_layout layout)
{
    if (type->block)
        layout = (struct glspv_layout){.packing = type->packing};
    bool has_layout = layout.packing != GLSPV_PACKING_NONE;
    bool has_descriptors = !type->heap_buffer && glspv_type_contains_opaque(type);
    bool is_default_block = builder->reflector->from_gl && !strcmp(type->name, GLSPV_DEFAULT_BLOCK);
    struct glspv_reflected_type result =
        make_type(builder, type, GLSPV_CLASS_STRUCT, has_descriptors ? no_layout : layout);
    const uint64_t *offsets =
        has_layout ? glspv_get_member_offsets(builder->ctx, type, layout) : nullptr;
    const struct glspv_reflected_member **members =
        GLSPV_NEW(builder->ctx, const struct glspv_reflected_member *, type->count);
    // A block's memory qualifiers apply to its members.
    uint32_t block_flags = type->block ? type->flags | builder->variable_flags : 0;
    builder->variable_flags = 0;
    bool has_fixed_offset = true; // the offset doesn't depend on the size of a descriptor
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_member *declared = &type->members[i];
        has_fixed_offset = declared->qualifiers.offset != GLSPV_UNSET || has_fixed_offset;
        has_fixed_offset &= !has_descriptors || !contains_descriptor(declared->type);
        uint32_t flags = declared->qualifiers.flags | block_flags;
        struct glspv_reflected_member *member =
            GLSPV_NEW(builder->ctx, struct glspv_reflected_member, 1);
        *member = (struct glspv_reflected_member){
            .name = declared->name,
            .type = reflect_type(builder, declared->type, glspv_get_member_layout(type, i, layout)),
            .offset = has_layout && has_fixed_offset ? narrow_byte_count(offsets[i]) : -1,
            .location = is_default_block ? get_gl_location(builder, declared->name)
                                         : declared->qualifiers.location,
            .stages = glspv_get_member_stages(&builder->usage, type, i),
            .readonly = flags & GLSPV_READONLY,
            .writeonly = flags & GLSPV_WRITEONLY,
        };
        members[i] = member;
    }
    result.members = members;
    result.member_count = type->count;
    return intern_type(builder, &result);
}

static struct type_entry *reflect_reference(struct tree_builder *builder,
                                            const struct glspv_type *type)
{
    void **slot = glspv_map_get_or_insert(builder->ctx, &builder->referenced_blocks,
                                          (uintptr_t)type->element, 0);
    bool is_deferred = *slot || builder->depth > MAX_EAGER_DEPTH;
    if (!*slot)
        *slot = GLSPV_NEW(builder->ctx, struct referenced_block, 1);
    struct referenced_block *block = *slot;
    int32_t element = is_deferred ? -1 : reflect_type(builder, type->element, no_layout);
    if (block->reference)
        return block->reference;

    struct glspv_reflected_type result =
        make_type(builder, type, GLSPV_CLASS_REFERENCE,
                  (struct glspv_layout){.packing = GLSPV_PACKING_STD430});
    result.element = element;
    result.target_alignment =
        type->alignment ? (int32_t)type->alignment : DEFAULT_REFERENCE_ALIGNMENT;
    block->reference = is_deferred ? add_entry(builder, &result) : intern_type(builder, &result);
    if (is_deferred)
        block->reference->deferred_block = type->element;
    return block->reference;
}

static struct type_entry *reflect_opaque_type(struct tree_builder *builder,
                                              const struct glspv_type *type)
{
    struct glspv_reflected_type result = make_type(builder, type, GLSPV_CLASS_OPAQUE, no_layout);
    if (type->heap_buffer)
        result.element = reflect_struct(builder, type, no_layout)->index;
    return intern_type(builder, &result);
}

static struct type_entry *reflect_uncached_type(struct tree_builder *builder,
                                                const struct glspv_type *type,
                                                struct glspv_layout layout)
{
    if (glspv_is_numeric(type) || type->kind == GLSPV_TYPE_LONG_VECTOR)
        return reflect_numeric_type(builder, type, layout);
    if (type->kind == GLSPV_TYPE_ARRAY)
        return reflect_array(builder, type, layout);
    if (type->kind == GLSPV_TYPE_REFERENCE)
        return reflect_reference(builder, type);
    if (type->kind == GLSPV_TYPE_STRUCT && !type->heap_buffer)
        return reflect_struct(builder, type, layout);
    return reflect_opaque_type(builder, type);
}

// Returns the index of `type`. A block has its own layout, and ignores `layout`.
static int32_t reflect_type(struct tree_builder *builder, const struct glspv_type *type,
                            struct glspv_layout layout)
{
    uint32_t layout_key = layout.packing << 2 | layout.row_major << 1 | layout.hlsl_offsets;
    struct type_entry *entry =
        glspv_map_get(&builder->entries_by_type, (uintptr_t)type, layout_key);
    if (!entry) {
        builder->depth++;
        entry = reflect_uncached_type(builder, type, layout);
        builder->depth--;
        *glspv_map_get_or_insert(builder->ctx, &builder->entries_by_type, (uintptr_t)type,
                                 layout_key) = entry;
    }
    return entry->index;
}

static struct glspv_reflected_variable *add_variable(struct tree_builder *builder,
                                                     const struct glspv_variable *variable,
                                                     const struct glspv_type *type, uint32_t stages)
{
    static const enum glspv_variable_kind kinds[GLSPV_STORAGE_COUNT] = {
        [GLSPV_STORAGE_UNIFORM] = GLSPV_VARIABLE_UNIFORM,
        [GLSPV_STORAGE_BUFFER] = GLSPV_VARIABLE_BUFFER,
        [GLSPV_STORAGE_PUSH_CONSTANT] = GLSPV_VARIABLE_PUSH_CONSTANT,
        [GLSPV_STORAGE_SHADER_RECORD] = GLSPV_VARIABLE_SHADER_RECORD,
        [GLSPV_STORAGE_RESOURCE_HEAP] = GLSPV_VARIABLE_RESOURCE_HEAP,
        [GLSPV_STORAGE_SAMPLER_HEAP] = GLSPV_VARIABLE_SAMPLER_HEAP,
        [GLSPV_STORAGE_INPUT] = GLSPV_VARIABLE_INPUT,
        [GLSPV_STORAGE_OUTPUT] = GLSPV_VARIABLE_OUTPUT,
    };
    bool is_block = glspv_is_block(type);
    builder->variable_flags = is_block ? variable->qualifiers.flags : 0;
    struct glspv_reflected_variable *result =
        GLSPV_NEW(builder->ctx, struct glspv_reflected_variable, 1);
    *result = (struct glspv_reflected_variable){
        .name = is_block ? glspv_get_innermost_type(type)->name : variable->name,
        .instance_name = is_block && *variable->name ? variable->name : nullptr,
        .kind = kinds[variable->qualifiers.storage],
        .type = reflect_type(builder, type, no_layout),
        .descriptor = -1,
        .location = variable->qualifiers.location,
        .component = -1,
        .index = -1,
        .stages = stages,
        .readonly = variable->qualifiers.flags & GLSPV_READONLY,
        .writeonly = variable->qualifiers.flags & GLSPV_WRITEONLY,
    };
    GLSPV_PUSH(builder->ctx, builder->variables, result);
    return result;
}

static void add_uniform(struct tree_builder *builder, const struct glspv_uniform *uniform)
{
    const struct glspv_variable *variable = &uniform->declared;
    struct glspv_reflected_variable *result =
        add_variable(builder, variable, variable->type, uniform->using_stages);
    result->descriptor = glspv_get_descriptor_index(builder->reflector, uniform);
    if (builder->reflector->from_gl && !glspv_is_block(variable->type))
        result->location = get_gl_location(builder, uniform->name);
}

static void add_stage_io(struct tree_builder *builder, struct glspv_shader *shader,
                         enum glspv_storage storage)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        const struct glspv_usage *usage = glspv_get_usage(shader, variable);
        if (variable->qualifiers.storage != storage || usage->generated ||
            glspv_is_builtin(variable))
            continue;
        const struct glspv_type *type =
            usage->member_type ? usage->member_type : glspv_get_io_type(shader->stage, variable);
        struct glspv_reflected_variable *result =
            add_variable(builder, variable, type, usage->used ? 1U << shader->stage : 0);
        if (usage->member_type)
            result->name = usage->member_name;
        if (result->location >= 0)
            result->component = (int32_t)glspv_get_value_or_zero(variable->qualifiers.component);
        if (storage == GLSPV_STORAGE_OUTPUT && shader->stage == GLSPV_STAGE_FRAGMENT)
            result->index = (int32_t)glspv_get_value_or_zero(variable->qualifiers.index);
    }
}

void glspv_reflect_type_tree(struct glspv_reflector *reflector)
{
    const struct glspv_program *program = reflector->program;
    struct tree_builder builder = {.ctx = reflector->ctx, .reflector = reflector};
    for (uint32_t i = 0; i < program->shader_count; i++)
        glspv_collect_member_usage(&builder.usage, program->shaders[i]);
    GLSPV_FOR_EACH (uniform, program->bound->list)
        add_uniform(&builder, uniform);
    add_stage_io(&builder, program->shaders[program->has_passthrough_control], GLSPV_STORAGE_INPUT);
    add_stage_io(&builder, program->shaders[program->shader_count - 1], GLSPV_STORAGE_OUTPUT);
    GLSPV_FOR_EACH (reference, builder.usage.references)
        reflect_type(&builder, reference, no_layout);

    GLSPV_LIST(const struct glspv_reflected_type *) types = {};
    GLSPV_FOR_EACH (entry, builder.entries) {
        if (entry->deferred_block)
            entry->type.element = reflect_type(&builder, entry->deferred_block, no_layout);
        GLSPV_PUSH(builder.ctx, types, &entry->type);
    }
    reflector->result->variables = builder.variables.items;
    reflector->result->variable_count = builder.variables.count;
    reflector->result->types = types.items;
    reflector->result->type_count = types.count;
}
