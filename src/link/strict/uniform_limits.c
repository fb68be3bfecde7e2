// The limits on uniforms, blocks and opaque objects (OpenGL 4.6, 7.6 to 7.12).
#include "link/link.h"
#include "link/slot_allocator.h"
#include "link/strict/rules.h"

enum kind {
    SAMPLERS,
    IMAGES,
    COUNTERS,
    COUNTER_BUFFERS,
    UNIFORM_BLOCKS,
    STORAGE_BLOCKS,
    KIND_COUNT
};

// A resource that two stages use counts twice against a combined limit.
static const struct {
    const char *unit, *limit, *combined;
} kinds[KIND_COUNT] = {
    [SAMPLERS] = {"samplers", "Max%sTextureImageUnits", "MaxCombinedTextureImageUnits"},
    [IMAGES] = {"images", "Max%sImageUniforms", "MaxCombinedImageUniforms"},
    [COUNTERS] = {"atomic counters", "Max%sAtomicCounters", "MaxCombinedAtomicCounters"},
    [COUNTER_BUFFERS] = {"atomic counter buffers", "Max%sAtomicCounterBuffers",
                         "MaxCombinedAtomicCounterBuffers"},
    [UNIFORM_BLOCKS] = {"uniform blocks", "Max%sUniformBlocks", "MaxCombinedUniformBlocks"},
    [STORAGE_BLOCKS] = {"storage blocks", "Max%sShaderStorageBlocks",
                        "MaxCombinedShaderStorageBlocks"},
};

struct resource_counts {
    const struct glspv_limit_checker *checker;
    struct glspv_resource_counter combined[KIND_COUNT];
    struct glspv_resource_counter output_resources; // images, storage blocks and fragment outputs

    // Of the stage that is being counted.
    struct glspv_shader *shader;
    struct glspv_resource_counter per_stage[KIND_COUNT];
    struct glspv_resource_counter loose_components, all_components;
    struct glspv_register_packer registers;
    struct glspv_map counter_bindings;
};

static void count_resource(struct resource_counts *resource_counts, enum kind kind, uint64_t amount,
                           const struct glspv_loc *loc)
{
    glspv_add_resource_count(&resource_counts->per_stage[kind], amount, loc);
    glspv_add_resource_count(&resource_counts->combined[kind], amount, loc);
    if (kind == IMAGES || kind == STORAGE_BLOCKS)
        glspv_add_resource_count(&resource_counts->output_resources, amount, loc);
}

static void count_opaque_objects(struct resource_counts *resource_counts,
                                 const struct glspv_type *type, uint64_t copies,
                                 const struct glspv_loc *loc)
{
    copies *= glspv_get_array_element_count(type);
    copies = copies < UINT32_MAX ? copies : UINT32_MAX;
    type = glspv_get_innermost_type(type);
    if (type->kind == GLSPV_TYPE_IMAGE && !glspv_is_pixel_local(type))
        count_resource(resource_counts, type->image.kind == GLSPV_IMAGE_STORAGE ? IMAGES : SAMPLERS,
                       copies, loc);
    else if (type->kind == GLSPV_TYPE_ATOMIC_COUNTER)
        count_resource(resource_counts, COUNTERS, copies, loc);
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_STRUCT && i < type->count; i++)
        count_opaque_objects(resource_counts, type->members[i].type, copies, loc);
}

static void count_counter_buffer(struct resource_counts *resource_counts,
                                 const struct glspv_variable *counter)
{
    const struct glspv_qualifiers *qualifiers = &counter->qualifiers;
    void **seen =
        glspv_map_get_or_insert(resource_counts->checker->ctx, &resource_counts->counter_bindings,
                                glspv_get_value_or_zero(qualifiers->binding), 0);
    count_resource(resource_counts, COUNTER_BUFFERS, !*seen, &counter->loc);
    *seen = resource_counts;
    glspv_check_resource_count(
        glspv_make_resource_counter(resource_counts->checker, resource_counts->shader,
                                    "MaxAtomicCounterBufferSize",
                                    "bytes in an atomic counter buffer"),
        glspv_get_value_or_zero(qualifiers->offset) +
            (uint64_t)glspv_get_array_element_count(counter->type) * GLSPV_COUNTER_SIZE,
        &counter->loc);
}

static void count_loose_uniform(struct resource_counts *resource_counts,
                                const struct glspv_variable *variable)
{
    uint64_t components = glspv_count_components(variable->type);
    count_opaque_objects(resource_counts, variable->type, 1, &variable->loc);
    if (glspv_get_innermost_type(variable->type)->kind == GLSPV_TYPE_ATOMIC_COUNTER)
        count_counter_buffer(resource_counts, variable);
    if (resource_counts->registers.rows.ctx)
        glspv_add_registers(&resource_counts->registers, variable->type, &variable->loc);
    else
        glspv_add_resource_count(&resource_counts->loose_components, components, &variable->loc);
    glspv_add_resource_count(&resource_counts->all_components, components, &variable->loc);
}

static void count_block(struct resource_counts *resource_counts,
                        const struct glspv_variable *variable)
{
    const struct glspv_type *block = glspv_get_innermost_type(variable->type);
    bool storage = variable->qualifiers.storage == GLSPV_STORAGE_BUFFER;
    uint64_t size =
        glspv_compute_extent(block, (struct glspv_layout){.packing = block->packing}).size;
    uint64_t elements = glspv_get_array_element_count(variable->type);
    count_resource(resource_counts, storage ? STORAGE_BLOCKS : UNIFORM_BLOCKS, elements,
                   &variable->loc);
    glspv_check_resource_count(
        glspv_make_resource_counter(resource_counts->checker, resource_counts->shader,
                                    storage ? "MaxShaderStorageBlockSize" : "MaxUniformBlockSize",
                                    "bytes in a block"),
        size, &variable->loc);
    if (!storage)
        glspv_add_resource_count(&resource_counts->all_components, size / sizeof(float) * elements,
                                 &variable->loc);
}

// OpenGL ES limits the vertex and fragment stages to a number of vectors. Version 1.00 counts them
// by its packing rules, and later versions by components.
static void init_stage_counters(struct resource_counts *resource_counts,
                                struct glspv_shader *shader)
{
    const struct glspv_limit_checker *checker = resource_counts->checker;
    bool fragment = shader->stage == GLSPV_STAGE_FRAGMENT;
    resource_counts->shader = shader;
    resource_counts->counter_bindings = (struct glspv_map){};
    resource_counts->registers = (struct glspv_register_packer){};
    for (int kind = 0; kind < KIND_COUNT; kind++)
        resource_counts->per_stage[kind] = glspv_make_resource_counter(
            checker, shader,
            kind == SAMPLERS && fragment ? "MaxTextureImageUnits" : kinds[kind].limit,
            kinds[kind].unit);
    resource_counts->loose_components = glspv_make_resource_counter(
        checker, shader, "Max%sUniformComponents", "uniform components");
    resource_counts->all_components =
        glspv_make_resource_counter(checker, shader, "MaxCombined%sUniformComponents",
                                    "uniform components with those of its blocks");
    if (!checker->language.es || (!fragment && shader->stage != GLSPV_STAGE_VERTEX))
        return;
    struct glspv_resource_counter vectors =
        glspv_make_resource_counter(checker, shader, "Max%sUniformVectors", "uniform vectors");
    if (checker->language.version == 100)
        resource_counts->registers.rows = vectors;
    else
        glspv_set_limit_from_vectors(&resource_counts->loose_components, vectors);
}

static void count_stage(struct resource_counts *resource_counts, struct glspv_shader *shader)
{
    init_stage_counters(resource_counts, shader);
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (shader->stage == GLSPV_STAGE_FRAGMENT && !glspv_is_builtin(variable) &&
            glspv_is_active_variable(shader, variable, GLSPV_STORAGE_OUTPUT))
            glspv_add_resource_count(&resource_counts->output_resources,
                                     glspv_get_array_element_count(variable->type), &variable->loc);
        if (!glspv_is_active_variable(shader, variable, GLSPV_STORAGE_UNIFORM) &&
            !glspv_is_active_variable(shader, variable, GLSPV_STORAGE_BUFFER))
            continue;
        (glspv_is_block(variable->type) ? count_block : count_loose_uniform)(resource_counts,
                                                                             variable);
    }
    glspv_pack_registers(&resource_counts->registers);
}

// GLSL 4.60, 4.4.3: an explicit location is consumed even if its uniform is unused.
static void count_locations(const struct glspv_limit_checker *checker)
{
    const struct glspv_resource_counter empty_counter =
        glspv_make_resource_counter(checker, nullptr, "MaxUniformLocations", "uniform locations");
    struct glspv_resource_counter total = empty_counter;
    const struct glspv_uniforms *uniforms =
        glspv_gather_uniforms(checker->program, GLSPV_MATCH_AS_GL);
    GLSPV_FOR_EACH (uniform, uniforms->list) {
        const struct glspv_variable *variable = &uniform->declared;
        int32_t location = variable->qualifiers.location;
        uint64_t locations = glspv_count_uniform_locations(variable->type);
        if (location != GLSPV_UNSET)
            glspv_check_resource_count(empty_counter, (uint64_t)location + locations,
                                       &variable->loc);
        if (location != GLSPV_UNSET ||
            (uniform->using_stages && strncmp(variable->name, "gl_", 3) != 0))
            glspv_add_resource_count(&total, locations, &variable->loc);
    }
}

// OpenGL 4.6, 7.10.
static void count_subroutines(const struct glspv_limit_checker *checker,
                              const struct glspv_shader *shader)
{
    const struct glspv_unit *unit = shader->unit;
    GLSPV_FOR_EACH (subroutine, unit->subroutines)
        glspv_check_resource_count(
            glspv_make_resource_counter(checker, shader, "MaxSubroutines", "subroutine indices"),
            (uint64_t)subroutine->index + 1, &subroutine->function->loc);
    GLSPV_FOR_EACH (uniform, unit->subroutine_uniforms)
        if (uniform->location != GLSPV_UNSET)
            glspv_check_resource_count(glspv_make_resource_counter(checker, shader,
                                                                   "MaxSubroutineUniformLocations",
                                                                   "subroutine uniform locations"),
                                       (uint64_t)uniform->location +
                                           glspv_get_array_element_count(uniform->variable->type),
                                       &uniform->variable->loc);
}

void glspv_check_uniform_limits(const struct glspv_limit_checker *checker)
{
    struct resource_counts resource_counts = {
        .checker = checker,
        .output_resources =
            glspv_make_resource_counter(checker, nullptr, "MaxCombinedShaderOutputResources",
                                        "images, storage blocks and fragment outputs")};
    for (int kind = 0; kind < KIND_COUNT; kind++)
        resource_counts.combined[kind] =
            glspv_make_resource_counter(checker, nullptr, kinds[kind].combined, kinds[kind].unit);
    for (uint32_t i = 0; i < checker->program->shader_count; i++) {
        count_stage(&resource_counts, checker->program->shaders[i]);
        count_subroutines(checker, checker->program->shaders[i]);
    }
    count_locations(checker);
}
