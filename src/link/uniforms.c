// Matches the uniforms and blocks of a program's stages by name, and assigns them consistent
// locations and bindings.
#include "link/link.h"
#include "link/slot_allocator.h"

static bool is_uniform(const struct glspv_variable *variable)
{
    enum glspv_storage storage = variable->qualifiers.storage;
    return storage == GLSPV_STORAGE_UNIFORM || storage == GLSPV_STORAGE_BUFFER ||
           storage == GLSPV_STORAGE_PUSH_CONSTANT || storage == GLSPV_STORAGE_SHADER_RECORD ||
           glspv_is_heap_storage(storage);
}

static enum glspv_namespace get_namespace(const struct glspv_variable *variable)
{
    if (!glspv_is_block(variable->type))
        return GLSPV_NAMESPACE_VARIABLE;
    if (variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM)
        return GLSPV_NAMESPACE_UNIFORM_BLOCK;
    return variable->qualifiers.storage == GLSPV_STORAGE_BUFFER ? GLSPV_NAMESPACE_STORAGE_BLOCK
                                                                : GLSPV_NAMESPACE_OTHER_BLOCK;
}

static bool have_same_layout(struct glspv_context *ctx, const struct glspv_type *a,
                             const struct glspv_type *b)
{
    if (!a->block)
        return true;
    const uint64_t *a_offsets =
        glspv_get_member_offsets(ctx, a, (struct glspv_layout){.packing = a->packing});
    const uint64_t *b_offsets =
        glspv_get_member_offsets(ctx, b, (struct glspv_layout){.packing = b->packing});
    for (uint32_t i = 0; i < a->count; i++) {
        uint32_t differing = a->members[i].qualifiers.flags ^ b->members[i].qualifiers.flags;
        if (a_offsets[i] != b_offsets[i] ||
            (differing & GLSPV_ROW_MAJOR && glspv_type_contains_matrix(a->members[i].type)))
            return false;
    }
    return a->packing == b->packing;
}

static bool has_conflict(int32_t a, int32_t b)
{
    return a != GLSPV_UNSET && b != GLSPV_UNSET && a != b;
}

static bool is_constant(const struct glspv_node *node)
{
    return node && node->kind == GLSPV_NODE_CONSTANT;
}

// Returns the name of the property in which `a` and `b` differ, or NULL.
static const char *describe_mismatch(struct glspv_context *ctx, const struct glspv_variable *a,
                                     const struct glspv_variable *b)
{
    const struct glspv_qualifiers *x = &a->qualifiers;
    const struct glspv_qualifiers *y = &b->qualifiers;
    if (x->storage != y->storage || !glspv_is_same_type(a->type, b->type))
        return glspv_is_block(a->type) ? "members or sizes" : "types";
    if (!have_same_layout(ctx, glspv_get_innermost_type(a->type),
                          glspv_get_innermost_type(b->type)))
        return "layouts";
    if (has_conflict(x->binding, y->binding) ||
        glspv_get_value_or_zero(x->set) != glspv_get_value_or_zero(y->set))
        return "bindings";
    if (has_conflict(x->location, y->location))
        return "locations";
    if (has_conflict(x->offset, y->offset))
        return "offsets";
    if (is_constant(a->initializer) && is_constant(b->initializer) &&
        memcmp(a->initializer->scalars, b->initializer->scalars,
               glspv_count_scalars(a->type) * sizeof(uint64_t)) != 0)
        return "initializers";
    return nullptr;
}

// In Vulkan names are not significant, so declarations that each have an explicit binding may
// differ.
static bool may_differ(enum glspv_matching_rules rules, const struct glspv_variable *a,
                       const struct glspv_variable *b)
{
    if (rules == GLSPV_MATCH_AS_GL)
        return false;
    return get_namespace(a) == GLSPV_NAMESPACE_OTHER_BLOCK ||
           has_conflict(a->qualifiers.set, b->qualifiers.set) ||
           (a->qualifiers.binding != GLSPV_UNSET && b->qualifiers.binding != GLSPV_UNSET);
}

// Merges `variable` into `uniform`, an earlier declaration with the same name. Returns false if it
// is a different resource.
static bool merge_declaration(struct glspv_shader *shader, struct glspv_uniform *uniform,
                              const struct glspv_variable *variable,
                              enum glspv_matching_rules rules)
{
    struct glspv_variable *merged = &uniform->declared;
    // An extended binding layout identifies its resource, so such declarations are never merged.
    if (uniform->variables[shader->stage] || merged->qualifiers.resource_layout ||
        variable->qualifiers.resource_layout)
        return false;
    const char *what = describe_mismatch(shader->ctx, merged, variable);
    if (what && may_differ(rules, merged, variable))
        return false;
    if (what) {
        glspv_report_diagnostic(shader->ctx, GLSPV_SEVERITY_ERROR, &variable->loc,
                                "%s '%s' has different %s in the %s and %s stages",
                                glspv_is_block(variable->type) ? "block" : "uniform", uniform->name,
                                what, glspv_stage_name(uniform->first_stage),
                                glspv_stage_name(shader->stage));
        if (merged->loc.file)
            glspv_report_diagnostic(shader->ctx, GLSPV_SEVERITY_NOTE, &merged->loc,
                                    "the other declaration is here");
        glspv_abort_compilation(shader->ctx, GLSPV_ERROR_SOURCE);
    }
    if (merged->qualifiers.binding == GLSPV_UNSET)
        merged->qualifiers.binding = variable->qualifiers.binding;
    if (merged->qualifiers.location == GLSPV_UNSET)
        merged->qualifiers.location = variable->qualifiers.location;
    if (!merged->initializer)
        merged->initializer = variable->initializer;
    return true;
}

static void gather_uniform(struct glspv_shader *shader, struct glspv_uniforms *uniforms,
                           struct glspv_variable *variable, enum glspv_matching_rules rules)
{
    const char *name = glspv_is_block(variable->type)
                           ? glspv_get_innermost_type(variable->type)->name
                           : variable->name;
    void **slot = glspv_map_get_or_insert_name(shader->ctx,
                                               &uniforms->by_name[get_namespace(variable)], name);
    struct glspv_uniform *uniform = *slot;
    if (!uniform || !merge_declaration(shader, uniform, variable, rules)) {
        *slot = uniform = GLSPV_NEW(shader->ctx, struct glspv_uniform, 1);
        uniform->name = name;
        uniform->declared = *variable;
        uniform->first_stage = shader->stage;
        GLSPV_PUSH(shader->ctx, uniforms->list, uniform);
    }
    uniform->variables[shader->stage] = variable;
    uniform->declaring_stages |= 1U << shader->stage;
    uniform->using_stages |= (uint32_t)glspv_get_usage(shader, variable)->used << shader->stage;
}

struct glspv_uniforms *glspv_gather_uniforms(struct glspv_program *program,
                                             enum glspv_matching_rules rules)
{
    struct glspv_uniforms *uniforms = GLSPV_NEW(program->ctx, struct glspv_uniforms, 1);
    for (uint32_t i = 0; i < program->shader_count; i++)
        GLSPV_FOR_EACH (variable, program->shaders[i]->unit->globals)
            if (is_uniform(variable))
                gather_uniform(program->shaders[i], uniforms, variable, rules);
    return uniforms;
}

// An explicit location stays reserved even if its uniform is unused.
static struct glspv_slot_allocator reserve_locations(const struct glspv_program *program)
{
    struct glspv_context *ctx = program->ctx;
    struct glspv_slot_allocator slots = {};
    GLSPV_FOR_EACH (uniform, program->declared->list) {
        const struct glspv_variable *declared = &uniform->declared;
        if (declared->qualifiers.location == GLSPV_UNSET)
            continue;
        const struct glspv_variable *other =
            glspv_reserve_slots(ctx, &slots, declared, 0, (uint32_t)declared->qualifiers.location,
                                glspv_count_uniform_locations(declared->type));
        if (other)
            glspv_raise_error(ctx, &declared->loc,
                              "the uniforms '%s' and '%s' have overlapping locations", other->name,
                              declared->name);
    }
    return slots;
}

void glspv_check_uniform_locations(struct glspv_program *program)
{
    reserve_locations(program);
}

static void assign_location(struct glspv_context *ctx, struct glspv_slot_allocator *slots,
                            struct glspv_variable *variable)
{
    uint32_t count = glspv_count_uniform_locations(variable->type);
    if (count && variable->qualifiers.location == GLSPV_UNSET)
        variable->qualifiers.location =
            glspv_allocate_slots(ctx, slots, variable, 0, ctx->options.uniform_base, count);
}

void glspv_assign_active_uniform_locations(struct glspv_program *program)
{
    struct glspv_slot_allocator slots = reserve_locations(program);
    GLSPV_FOR_EACH (uniform, program->declared->list)
        if (uniform->using_stages &&
            !(uniform->declared.qualifiers.usage_flags & GLSPV_USAGE_SUBROUTINE))
            assign_location(program->ctx, &slots, &uniform->declared);
}

void glspv_assign_uniform_locations(struct glspv_program *program)
{
    struct glspv_slot_allocator slots = reserve_locations(program);
    GLSPV_FOR_EACH (uniform, program->declared->list) {
        assign_location(program->ctx, &slots, &uniform->declared);
        for (int stage = 0; stage < GLSPV_STAGE_COUNT; stage++)
            if (uniform->variables[stage])
                uniform->variables[stage]->qualifiers.location =
                    uniform->declared.qualifiers.location;
    }
}

static void bind_in_all_stages(struct glspv_program *program, struct glspv_slot_allocator *slots,
                               struct glspv_map *handle_arrays, struct glspv_uniform *uniform)
{
    struct glspv_variable *first = uniform->variables[uniform->first_stage];
    // The arrays that bindless handles index share one binding for each descriptor type.
    void **alias = first->qualifiers.usage_flags & GLSPV_USAGE_HANDLE_ARRAY
                       ? glspv_map_get_or_insert(program->ctx, handle_arrays,
                                                 glspv_get_descriptor_type(first), 0)
                       : &(void *){nullptr};
    if (*alias) {
        first->qualifiers.binding = ((const struct glspv_variable *)*alias)->qualifiers.binding;
    } else {
        first->qualifiers.binding = uniform->declared.qualifiers.binding;
        glspv_assign_binding(program->ctx, slots, uniform->first_stage, first);
        *alias = first;
    }
    for (int stage = 0; stage < GLSPV_STAGE_COUNT; stage++)
        if (uniform->variables[stage])
            uniform->variables[stage]->qualifiers.binding = first->qualifiers.binding;
}

// Explicit bindings are reserved first; then the default block is assigned, and then the other
// descriptors.
void glspv_bind_uniforms(struct glspv_program *program)
{
    struct glspv_slot_allocator slots = {};
    struct glspv_map handle_arrays = {}; // by descriptor type
    for (int pass = 0; pass < 3; pass++) {
        GLSPV_FOR_EACH (uniform, program->bound->list) {
            int uniform_pass = uniform->declared.qualifiers.binding != GLSPV_UNSET ? 0
                               : strcmp(uniform->name, GLSPV_DEFAULT_BLOCK) == 0   ? 1
                                                                                   : 2;
            if (pass == uniform_pass && glspv_is_descriptor(&uniform->declared))
                bind_in_all_stages(program, &slots, &handle_arrays, uniform);
        }
    }
}
