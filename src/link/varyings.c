// Matching one stage's outputs with the next one's inputs: by location where the input has one, and
// otherwise by name (OpenGL 4.6, 7.4.1).
#include "link/component_allocator.h"
#include "link/link.h"
#include "link/packing.h"
#include "tree/node_builder.h"
#include "tree/properties.h"
#include "tree/visitor.h"

#include <assert.h>
#include <stdlib.h>

struct varying_matcher {
    struct glspv_stage_interface boundary;
    struct glspv_context *ctx;
    struct glspv_shader *producer, *consumer;
    enum glspv_matching_rules rules;
    struct glspv_map by_name;                          // the outputs
    struct glspv_component_allocator output_locations; // the outputs that have a location
    struct glspv_map read;                             // the set of outputs that an input matches
    bool retyped;                                      // a variable's type has changed
};

static bool is_varying(const struct glspv_variable *variable, enum glspv_storage storage)
{
    return variable->qualifiers.storage == storage && !glspv_is_builtin(variable) &&
           !variable->qualifiers.decorations && !(variable->qualifiers.flags & GLSPV_PER_TASK);
}

static const char *get_link_name(struct glspv_shader *shader, const struct glspv_variable *variable)
{
    const char *name = glspv_get_usage(shader, variable)->link_name;
    if (name)
        return name;
    return glspv_is_block(variable->type) ? glspv_get_innermost_type(variable->type)->name
                                          : variable->name;
}

// Returns whether `a` and `b` consume locations identically, ignoring struct and member names.
static bool have_same_shape(const struct glspv_type *a, const struct glspv_type *b)
{
    if (a->kind != b->kind || a->count != b->count)
        return false;
    if (a->kind != GLSPV_TYPE_STRUCT)
        return a->element ? have_same_shape(a->element, b->element) : a->scalar == b->scalar;
    if (a->properties && b->properties && a->properties->equal_shape_type == b)
        return true;
    for (uint32_t i = 0; i < a->count; i++)
        if (!have_same_shape(a->members[i].type, b->members[i].type))
            return false;
    if (a->properties)
        a->properties->equal_shape_type = b;
    return true;
}

static bool have_same_location(const struct glspv_qualifiers *a, const struct glspv_qualifiers *b)
{
    return a->location == b->location &&
           glspv_get_value_or_zero(a->component) == glspv_get_value_or_zero(b->component);
}

// Vulkan lets an input read the first components of a wider vector, or a subset of an aggregate.
static bool is_compatible_by_location(const struct varying_matcher *matcher,
                                      const struct glspv_variable *output,
                                      const struct glspv_variable *input)
{
    const struct glspv_type *output_type = glspv_get_io_type(matcher->producer->stage, output);
    const struct glspv_type *input_type = glspv_get_io_type(matcher->consumer->stage, input);
    bool aligned = have_same_location(&output->qualifiers, &input->qualifiers);
    if (aligned && have_same_shape(output_type, input_type))
        return true;
    if (glspv_is_block(output_type) || glspv_is_block(input_type))
        return true;
    if (matcher->rules == GLSPV_MATCH_AS_GL || output_type->scalar != input_type->scalar)
        return false;
    return !glspv_is_scalar_or_vector(output_type) || !glspv_is_scalar_or_vector(input_type) ||
           !aligned || output_type->count >= input_type->count;
}

[[noreturn]] static void report_mismatch(const struct varying_matcher *matcher,
                                         const struct glspv_variable *output,
                                         const struct glspv_variable *input,
                                         const char *output_kind, const char *input_kind)
{
    const char *detail =
        strcmp(output_kind, input_kind) ? "" : " with other members or another location";
    glspv_report_diagnostic(
        matcher->ctx, GLSPV_SEVERITY_ERROR, &input->loc,
        "the %s stage's input '%s' is %s, but the %s stage's output '%s' is %s%s",
        glspv_stage_name(matcher->consumer->stage), get_link_name(matcher->consumer, input),
        input_kind, glspv_stage_name(matcher->producer->stage),
        get_link_name(matcher->producer, output), output_kind, detail);
    if (output->loc.file)
        glspv_report_diagnostic(matcher->ctx, GLSPV_SEVERITY_NOTE, &output->loc,
                                "the output is declared here");
    glspv_abort_compilation(matcher->ctx, GLSPV_ERROR_SOURCE);
}

static void check_pair(const struct varying_matcher *matcher, const struct glspv_variable *output,
                       const struct glspv_variable *input, bool by_location)
{
    const struct glspv_type *output_type = glspv_get_io_type(matcher->producer->stage, output);
    const struct glspv_type *input_type = glspv_get_io_type(matcher->consumer->stage, input);
    if (by_location ? !is_compatible_by_location(matcher, output, input)
                    : !glspv_is_same_type(output_type, input_type))
        report_mismatch(matcher, output, input, glspv_get_type_name(matcher->ctx, output_type),
                        glspv_get_type_name(matcher->ctx, input_type));
    const struct glspv_type *output_handle = output->qualifiers.handle_type;
    const struct glspv_type *input_handle = input->qualifiers.handle_type;
    if (output_handle && input_handle ? !glspv_is_same_type(output_handle, input_handle)
                                      : output_handle != input_handle)
        report_mismatch(matcher, output, input, output_handle ? output_handle->name : "uvec2",
                        input_handle ? input_handle->name : "uvec2");
    static const char *const rates[] = {"per vertex", "per patch"};
    bool patch = input->qualifiers.flags & GLSPV_PATCH;
    if (patch != (bool)(output->qualifiers.flags & GLSPV_PATCH))
        report_mismatch(matcher, output, input, rates[!patch], rates[patch]);
}

static void set_io_type(struct glspv_shader *shader, struct glspv_variable *variable,
                        const struct glspv_type *type)
{
    if (glspv_get_io_type(shader->stage, variable) != variable->type)
        type = glspv_create_array_type(shader->ctx, type, variable->type->count);
    variable->type = type;
}

// Stops at a use of the array `variable` other than as the base of a subscript.
static enum glspv_visit_action find_whole_use(void *variable, const struct glspv_node *node)
{
    for (uint32_t i = node->kind == GLSPV_NODE_INDEX; i < node->child_count; i++)
        if (node->children[i] && node->children[i]->type->kind == GLSPV_TYPE_ARRAY &&
            glspv_get_root_variable(node->children[i]) == variable)
            return GLSPV_VISIT_STOP;
    return GLSPV_VISIT_CHILDREN;
}

// gl_TexCoord is implicitly sized in each stage. The shorter of `output` and `input` is extended.
static void equalize_lengths(struct varying_matcher *matcher, struct glspv_variable *output,
                             struct glspv_variable *input)
{
    const struct glspv_type *output_type = glspv_get_io_type(matcher->producer->stage, output);
    const struct glspv_type *input_type = glspv_get_io_type(matcher->consumer->stage, input);
    if (output_type->kind != GLSPV_TYPE_ARRAY || output_type->count == input_type->count)
        return;
    bool grow_output = output_type->count < input_type->count;
    struct glspv_shader *shader = grow_output ? matcher->producer : matcher->consumer;
    struct glspv_variable *shorter = grow_output ? output : input;
    if (glspv_visit_shader(shader, find_whole_use, shorter))
        return;
    set_io_type(shader, shorter, grow_output ? input_type : output_type);
    matcher->retyped = true;
}

// Reading a built-in varying that no stage writes yields an undefined value, but is not an error.
static struct glspv_variable *add_unwritten_output(struct varying_matcher *matcher,
                                                   const struct glspv_variable *input)
{
    const struct glspv_type *type = glspv_get_io_type(matcher->consumer->stage, input);
    if (matcher->producer->stage == GLSPV_STAGE_TESS_CONTROL ||
        matcher->producer->stage == GLSPV_STAGE_MESH)
        type = glspv_create_array_type(matcher->ctx, type,
                                       (uint32_t)matcher->producer->unit->vertices);
    return glspv_add_global(matcher->producer, get_link_name(matcher->consumer, input), type,
                            GLSPV_STORAGE_OUTPUT);
}

static void copy_location(struct glspv_variable *to, const struct glspv_variable *from)
{
    to->qualifiers.location = from->qualifiers.location;
    to->qualifiers.component = from->qualifiers.component;
}

static void add_varying(struct glspv_stage_interface *stage_interface,
                        struct glspv_variable *output, struct glspv_variable *input)
{
    struct glspv_varying *varying = glspv_create_varying(stage_interface->ctx, output, input);
    if (glspv_has_location(input ? input : output))
        GLSPV_PUSH(stage_interface->ctx, stage_interface->explicit_varyings, varying);
    else
        GLSPV_PUSH(stage_interface->ctx, stage_interface->unassigned_varyings, varying);
}

// Returns the output with the name of `input`, unless the two have different explicit locations.
static struct glspv_variable *match_by_name(struct varying_matcher *matcher,
                                            struct glspv_variable *input)
{
    struct glspv_variable *output =
        glspv_map_get_name(&matcher->by_name, get_link_name(matcher->consumer, input));
    if (!output || (glspv_has_location(output) && glspv_has_location(input)))
        return nullptr;
    if (glspv_is_legacy_builtin(input)) {
        equalize_lengths(matcher, output, input);
        if (!(input->qualifiers.flags & (GLSPV_FLAT | GLSPV_NOPERSPECTIVE)))
            input->qualifiers.flags |=
                output->qualifiers.flags & (GLSPV_FLAT | GLSPV_NOPERSPECTIVE);
    }
    check_pair(matcher, output, input, false);
    if (glspv_has_location(output) == glspv_has_location(input))
        return output;

    // Copy the explicit location, or the block members' locations, to the other variable.
    bool from_output = glspv_has_location(output);
    struct glspv_variable *from = from_output ? output : input;
    struct glspv_variable *to = from_output ? input : output;
    copy_location(to, from);
    if (from->qualifiers.location == GLSPV_UNSET) {
        to->type = glspv_copy_array_dimensions(matcher->ctx, to->type,
                                               glspv_get_innermost_type(from->type));
        matcher->retyped = true;
    }
    return output;
}

static bool is_wider(const struct glspv_type *output_type, const struct glspv_type *input_type)
{
    output_type = glspv_get_innermost_type(output_type);
    input_type = glspv_get_innermost_type(input_type);
    if (output_type->kind == GLSPV_TYPE_VECTOR)
        return glspv_is_scalar_or_vector(input_type) && output_type->count > input_type->count;
    bool structs = output_type->kind == GLSPV_TYPE_STRUCT && input_type->kind == GLSPV_TYPE_STRUCT;
    if (structs && have_same_shape(output_type, input_type))
        return false;
    for (uint32_t i = 0; structs && i < output_type->count && i < input_type->count; i++)
        if (is_wider(output_type->members[i].type, input_type->members[i].type))
            return true;
    return false;
}

static void match_input(struct varying_matcher *matcher, struct glspv_variable *input,
                        struct glspv_component_allocator *input_locations)
{
    bool used = glspv_get_usage(matcher->consumer, input)->used;
    struct glspv_variable *output =
        glspv_has_location(input) ? glspv_find_component_owner(&matcher->output_locations,
                                                               matcher->consumer->stage, input)
                                  : nullptr;
    if (output)
        check_pair(matcher, output, input, true);
    else
        output = match_by_name(matcher, input);

    if (!used && !(output && matcher->ctx->link.keep_unread_outputs)) {
        glspv_remove_variable(matcher->consumer, input);
        return;
    }
    if (!output && glspv_is_legacy_builtin(input))
        output = add_unwritten_output(matcher, input);
    if (!output)
        glspv_raise_error(
            matcher->ctx, &input->loc, "the %s stage reads '%s', but the %s stage has no output %s",
            glspv_stage_name(matcher->consumer->stage), get_link_name(matcher->consumer, input),
            glspv_stage_name(matcher->producer->stage),
            glspv_has_location(input) ? "at its location" : "of that name");
    matcher->producer->unit->has_wider_output |= is_wider(output->type, input->type);
    *glspv_map_get_or_insert(matcher->ctx, &matcher->read, (uintptr_t)output, 0) = output;
    if (glspv_has_location(input))
        glspv_reserve_components(input_locations, matcher->consumer->stage, input);
    add_varying(&matcher->boundary, output, input);
}

// The invocations of a tessellation control or mesh stage may communicate through an output.
static bool must_keep(const struct varying_matcher *matcher, const struct glspv_variable *output)
{
    const struct glspv_usage *usage = glspv_get_usage(matcher->producer, output);
    bool shared = matcher->producer->stage == GLSPV_STAGE_TESS_CONTROL ||
                  matcher->producer->stage == GLSPV_STAGE_MESH;
    return usage->captured || (shared && usage->read) || matcher->ctx->link.keep_unread_outputs;
}

static void match_stages(struct varying_matcher *matcher)
{
    struct glspv_component_allocator input_locations = {
        .ctx = matcher->ctx, .separate_patch_locations = true}; // inputs with a location
    GLSPV_FOR_EACH (output, matcher->producer->unit->globals) {
        if (!is_varying(output, GLSPV_STORAGE_OUTPUT))
            continue;
        *glspv_map_get_or_insert_name(matcher->ctx, &matcher->by_name,
                                      get_link_name(matcher->producer, output)) = output;
        if (glspv_has_location(output))
            glspv_reserve_components(&matcher->output_locations, matcher->producer->stage, output);
    }
    GLSPV_FOR_EACH (input, matcher->consumer->unit->globals)
        if (is_varying(input, GLSPV_STORAGE_INPUT))
            match_input(matcher, input, &input_locations);
    GLSPV_FOR_EACH (output, matcher->producer->unit->globals) {
        if (!is_varying(output, GLSPV_STORAGE_OUTPUT) ||
            glspv_map_get(&matcher->read, (uintptr_t)output, 0))
            continue;
        if (must_keep(matcher, output) ||
            (glspv_has_location(output) &&
             glspv_find_component_owner(&input_locations, matcher->producer->stage, output))) {
            add_varying(&matcher->boundary, output, nullptr);
        } else {
            matcher->retyped |= glspv_is_block(output->type);
            glspv_make_variable_private(matcher->producer, output);
        }
    }
}

struct named_variable {
    const char *name;
    struct glspv_variable *variable;
};

static int compare_by_name(const void *a, const void *b)
{
    const struct named_variable *x = a;
    const struct named_variable *y = b;
    int order = glspv_is_legacy_builtin(x->variable) - glspv_is_legacy_builtin(y->variable);
    return order ? order : strcmp(x->name, y->name);
}

// A separable program cannot know how many elements of gl_TexCoord the next stage reads, so it
// outputs one for each of GL's texture coordinate sets.
static void expand_texture_coordinates(struct glspv_shader *shader)
{
    enum { TEXTURE_COORDINATES = 8 };
    struct glspv_variable *output = glspv_find_global(shader, "gl_TexCoord", GLSPV_STORAGE_OUTPUT);
    const struct glspv_type *type = output ? glspv_get_io_type(shader->stage, output) : nullptr;
    if (!type || type->count >= TEXTURE_COORDINATES)
        return;
    if (glspv_visit_shader(shader, find_whole_use, output) ||
        glspv_get_usage(shader, output)->captured)
        return;
    set_io_type(shader, output,
                glspv_create_array_type(shader->ctx, type->element, TEXTURE_COORDINATES));
    glspv_refresh_types(shader);
}

// At an interface with a separately compiled stage, all varyings are kept and sorted by name, so
// that two stages that declare the same variables get the same locations.
static void list_external_varyings(struct glspv_stage_interface *stage_interface,
                                   struct glspv_shader *shader, enum glspv_storage storage)
{
    GLSPV_LIST(struct named_variable) sorted = {};
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (is_varying(variable, storage))
            GLSPV_PUSH(shader->ctx, sorted,
                       ((struct named_variable){get_link_name(shader, variable), variable}));
    if (sorted.count)
        qsort(sorted.items, sorted.count, sizeof *sorted.items, compare_by_name);
    for (uint32_t i = 0; i < sorted.count; i++) {
        struct glspv_variable *variable = sorted.items[i].variable;
        bool output = storage == GLSPV_STORAGE_OUTPUT;
        glspv_get_usage(shader, variable)->external = true;
        glspv_get_usage(shader, variable)->has_explicit_location = glspv_has_location(variable);
        add_varying(stage_interface, output ? variable : nullptr, output ? nullptr : variable);
    }
}

// `producer` or `consumer` is NULL if that stage is compiled separately.
static void link_stage_pair(struct glspv_shader *producer, struct glspv_shader *consumer,
                            enum glspv_matching_rules rules)
{
    assert(producer || consumer);
    struct glspv_context *ctx = (producer ? producer : consumer)->ctx;
    struct varying_matcher matcher = {
        .boundary = {.ctx = ctx,
                     .producer = producer,
                     .consumer = consumer,
                     .from = producer ? producer->stage : GLSPV_STAGE_AUTO,
                     .to = consumer ? consumer->stage : GLSPV_STAGE_AUTO},
        .ctx = ctx,
        .producer = producer,
        .consumer = consumer,
        .rules = rules,
        .output_locations = {.ctx = ctx, .separate_patch_locations = true},
    };
    if (!consumer) {
        if (ctx->gl.separable)
            expand_texture_coordinates(producer);
        list_external_varyings(&matcher.boundary, producer, GLSPV_STORAGE_OUTPUT);
    } else if (!producer) {
        list_external_varyings(&matcher.boundary, consumer, GLSPV_STORAGE_INPUT);
    } else {
        match_stages(&matcher);
        if (matcher.retyped) {
            glspv_refresh_types(producer);
            glspv_refresh_types(consumer);
        }
    }
    glspv_pack_varyings(&matcher.boundary, ctx->link.varying_locations);
}

void glspv_link_varyings(struct glspv_program *program, enum glspv_matching_rules rules)
{
    static const enum glspv_stage chain[] = {
        GLSPV_STAGE_VERTEX,   GLSPV_STAGE_TESS_CONTROL, GLSPV_STAGE_TESS_EVALUATION,
        GLSPV_STAGE_GEOMETRY, GLSPV_STAGE_MESH,         GLSPV_STAGE_FRAGMENT,
    };
    struct glspv_shader *producer = nullptr;
    for (size_t i = 0; i < GLSPV_COUNT(chain); i++) {
        struct glspv_shader *shader = glspv_find_shader(program, chain[i]);
        if (!shader)
            continue;
        if (shader->stage != GLSPV_STAGE_VERTEX && shader->stage != GLSPV_STAGE_MESH)
            link_stage_pair(producer, shader, rules);
        else if (producer)
            glspv_raise_error(program->ctx, nullptr,
                              "a mesh stage cannot be linked with a %s stage",
                              glspv_stage_name(producer->stage));
        producer = shader;
    }
    if (producer && producer->stage != GLSPV_STAGE_FRAGMENT)
        link_stage_pair(producer, nullptr, rules);
}
