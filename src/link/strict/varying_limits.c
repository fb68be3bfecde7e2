// The limits on attributes, varyings and fragment outputs (OpenGL 4.6, 11.1 to 11.3 and 15.2).
#include "link/link.h"
#include "link/strict/rules.h"

static bool is_active_user_variable(struct glspv_shader *shader,
                                    const struct glspv_variable *variable,
                                    enum glspv_storage storage)
{
    return glspv_is_active_variable(shader, variable, storage) && !glspv_is_builtin(variable);
}

static uint64_t count_io_components(const struct glspv_shader *shader,
                                    const struct glspv_variable *variable)
{
    return glspv_count_components(glspv_get_io_type(shader->stage, variable));
}

// A dvec4 has one index, though it may count as two attributes.
static uint64_t count_attribute_indices(const struct glspv_type *type)
{
    const struct glspv_type *element = glspv_get_innermost_type(type);
    return (uint64_t)glspv_get_array_element_count(type) *
           (element->kind == GLSPV_TYPE_MATRIX ? element->count : 1);
}

// ESSL 3.00.6, 12.46.
void glspv_check_declared_attributes(const struct glspv_program *program)
{
    struct glspv_context *ctx = program->ctx;
    const struct glspv_shader *vertex = glspv_find_shader(program, GLSPV_STAGE_VERTEX);
    if (!vertex || vertex->unit->profile != GLSPV_PROFILE_ES || vertex->unit->version < 300)
        return;
    struct glspv_map attributes = {}; // by location
    GLSPV_FOR_EACH (variable, vertex->unit->globals) {
        if (variable->qualifiers.storage != GLSPV_STORAGE_INPUT || glspv_is_builtin(variable))
            continue;
        const struct glspv_location_binding *binding =
            glspv_find_location_binding(variable, ctx->link.attributes, ctx->link.attribute_count);
        bool has_qualifier = variable->qualifiers.location != GLSPV_UNSET;
        if (!has_qualifier && !binding)
            continue;
        uint64_t first =
            has_qualifier ? (uint64_t)variable->qualifiers.location : binding->location;
        for (uint64_t i = 0; i < count_attribute_indices(variable->type); i++) {
            void **slot = glspv_map_get_or_insert(ctx, &attributes, first + i, 0);
            if (*slot)
                glspv_raise_error(
                    ctx, &variable->loc,
                    "the attribute '%s' overlaps another attribute, '%s', at location %llu",
                    variable->name, ((const struct glspv_variable *)*slot)->name,
                    (unsigned long long)first + i);
            *slot = variable;
        }
    }
}

// An attribute that aliases another has been moved from its GL index. WebGL forbids that in version
// 100 too.
static void check_attribute_limits(const struct glspv_limit_checker *checker,
                                   struct glspv_shader *shader)
{
    struct glspv_resource_counter indices =
        glspv_make_resource_counter(checker, shader, "MaxVertexAttribs", "attributes");
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (!is_active_user_variable(shader, variable, GLSPV_STORAGE_INPUT))
            continue;
        int32_t location = variable->qualifiers.location;
        int32_t gl_location = glspv_get_usage(shader, variable)->attribute;
        if (gl_location >= 0 && gl_location != location &&
            checker->ctx->gl.api >= GLSPV_GL_API_WEBGL1)
            glspv_raise_error(
                checker->ctx, &variable->loc,
                "the attribute '%s' overlaps another attribute, starting at location %d",
                variable->name, gl_location);
        glspv_check_resource_count(indices,
                                   (uint64_t)(gl_location >= 0 ? gl_location : location) +
                                       count_attribute_indices(variable->type),
                                   &variable->loc);
    }
}

// OpenGL 4.6, 15.2.3: one output with the index 1 lowers the limit for all.
static void check_color_limits(const struct glspv_limit_checker *checker,
                               struct glspv_shader *shader)
{
    bool dual = false;
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        dual |= is_active_user_variable(shader, variable, GLSPV_STORAGE_OUTPUT) &&
                variable->qualifiers.index > 0 && !glspv_is_legacy_builtin(variable);
    struct glspv_resource_counter buffers = glspv_make_resource_counter(
        checker, shader, dual ? "MaxDualSourceDrawBuffersEXT" : "MaxDrawBuffers", "draw buffers");
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (is_active_user_variable(shader, variable, GLSPV_STORAGE_OUTPUT))
            glspv_check_resource_count(buffers,
                                       (uint64_t)variable->qualifiers.location +
                                           glspv_get_array_element_count(variable->type),
                                       &variable->loc);
}

// Counts a stage's inputs or outputs against a limit on components, which also bounds their
// locations.
static void count_varyings(struct glspv_shader *shader, enum glspv_storage storage, bool patch,
                           struct glspv_resource_counter components)
{
    const struct glspv_resource_counter empty_counter = components;
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if (!is_active_user_variable(shader, variable, storage) ||
            (bool)(qualifiers->flags & GLSPV_PATCH) != patch)
            continue;
        glspv_add_resource_count(&components, count_io_components(shader, variable),
                                 &variable->loc);
        if (qualifiers->location != GLSPV_UNSET)
            glspv_check_resource_count(
                empty_counter,
                4 * ((uint64_t)qualifiers->location +
                     glspv_count_locations(glspv_get_io_type(shader->stage, variable))),
                &variable->loc);
    }
}

// OpenGL ES counts vertex outputs and fragment inputs in vectors.
static struct glspv_resource_counter make_io_counter(const struct glspv_limit_checker *checker,
                                                     const struct glspv_shader *shader, bool input)
{
    struct glspv_resource_counter counter = glspv_make_resource_counter(
        checker, shader, input ? "Max%sInputComponents" : "Max%sOutputComponents",
        input ? "input components" : "output components");
    if (checker->language.es &&
        shader->stage == (input ? GLSPV_STAGE_FRAGMENT : GLSPV_STAGE_VERTEX))
        glspv_set_limit_from_vectors(
            &counter, glspv_make_resource_counter(
                          checker, shader, input ? "Max%sInputVectors" : "Max%sOutputVectors",
                          input ? "input vectors" : "output vectors"));
    return counter;
}

// ESSL 1.00, A.7: gl_FragCoord, gl_FrontFacing and gl_PointCoord count too.
static void pack_varyings(const struct glspv_limit_checker *checker, struct glspv_shader *fragment)
{
    struct glspv_register_packer registers = {
        .rows =
            glspv_make_resource_counter(checker, nullptr, "MaxVaryingVectors", "varying vectors")};
    GLSPV_FOR_EACH (input, fragment->unit->globals)
        if (glspv_is_active_variable(fragment, input, GLSPV_STORAGE_INPUT) &&
            !glspv_is_legacy_builtin(input))
            glspv_add_registers(&registers, input->type, &input->loc);
    glspv_pack_registers(&registers);
}

// An output that the next stage does not read is removed, so that stage's inputs are counted for
// both stages. `producer` or `consumer` is NULL if it is not in the program.
static void check_interface_limits(const struct glspv_limit_checker *checker,
                                   struct glspv_shader *producer, struct glspv_shader *consumer)
{
    struct glspv_shader *counted = consumer ? consumer : producer;
    enum glspv_storage storage = consumer ? GLSPV_STORAGE_INPUT : GLSPV_STORAGE_OUTPUT;
    if (checker->language.version == 100 && consumer) {
        pack_varyings(checker, consumer);
        return;
    }
    if (producer)
        count_varyings(counted, storage, false, make_io_counter(checker, producer, false));
    if (consumer)
        count_varyings(counted, storage, false, make_io_counter(checker, consumer, true));
    count_varyings(counted, storage, true,
                   glspv_make_resource_counter(checker, nullptr, "MaxTessPatchComponents",
                                               "per-patch components"));
    if (!producer || !consumer || producer->stage != GLSPV_STAGE_VERTEX ||
        consumer->stage != GLSPV_STAGE_FRAGMENT)
        return;
    struct glspv_resource_counter varyings =
        glspv_make_resource_counter(checker, nullptr, "MaxVaryingComponents", "varying components");
    if (checker->language.es)
        glspv_set_limit_from_vectors(
            &varyings,
            glspv_make_resource_counter(checker, nullptr, "MaxVaryingVectors", "varying vectors"));
    count_varyings(consumer, storage, false, varyings);
}

// Checks the total output of all vertices that a tessellation control or geometry stage writes.
static void check_total_output_limit(const struct glspv_limit_checker *checker,
                                     struct glspv_shader *shader)
{
    struct glspv_resource_counter total = glspv_make_resource_counter(
        checker, shader, "Max%sTotalOutputComponents", "output components in all");
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        bool patch = variable->qualifiers.flags & GLSPV_PATCH;
        bool counts = shader->stage == GLSPV_STAGE_GEOMETRY || !glspv_is_builtin(variable);
        if (counts && glspv_is_active_variable(shader, variable, GLSPV_STORAGE_OUTPUT))
            glspv_add_resource_count(
                &total,
                count_io_components(shader, variable) *
                    (patch ? 1 : glspv_get_value_or_zero(shader->unit->vertices)),
                &variable->loc);
    }
}

void glspv_check_varying_limits(const struct glspv_limit_checker *checker)
{
    static const enum glspv_stage chain[] = {GLSPV_STAGE_VERTEX, GLSPV_STAGE_TESS_CONTROL,
                                             GLSPV_STAGE_TESS_EVALUATION, GLSPV_STAGE_GEOMETRY,
                                             GLSPV_STAGE_FRAGMENT};
    struct glspv_shader *producer = nullptr;
    for (size_t i = 0; i < GLSPV_COUNT(chain); i++) {
        struct glspv_shader *shader = glspv_find_shader(checker->program, chain[i]);
        if (!shader)
            continue;
        if (shader->stage == GLSPV_STAGE_VERTEX)
            check_attribute_limits(checker, shader);
        else
            check_interface_limits(checker, producer, shader);
        if (shader->stage == GLSPV_STAGE_TESS_CONTROL || shader->stage == GLSPV_STAGE_GEOMETRY)
            check_total_output_limit(checker, shader);
        producer = shader;
    }
    if (producer && producer->stage == GLSPV_STAGE_FRAGMENT)
        check_color_limits(checker, producer);
    else if (producer)
        check_interface_limits(checker, producer, nullptr);
}
