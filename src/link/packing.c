// Packs varyings into the device's locations. Each strategy is tried only if the previous ones
// fail:
//
//   1. Each varying has whole locations.
//   2. Scalars and vectors share locations, through the Component decoration.
//   3. Varyings of any type become private globals, whose scalars are copied through arrays of
// vectors: one array per interpolation mode.
//   4. Per-patch variables, which have a separate device limit, restart at location 0.
#include "link/packing.h"

#include "link/component_allocator.h"
#include "tree/node_builder.h"
#include "tree/properties.h"

#include <assert.h>

enum { DEFAULT_LOCATIONS = 32 };
enum { SAMPLING = GLSPV_FLAT | GLSPV_NOPERSPECTIVE | GLSPV_CENTROID | GLSPV_SAMPLE };

struct glspv_varying *glspv_create_varying(struct glspv_context *ctx, struct glspv_variable *output,
                                           struct glspv_variable *input)
{
    assert(output || input);
    struct glspv_varying *varying = GLSPV_NEW(ctx, struct glspv_varying, 1);
    *varying = (struct glspv_varying){output, input};
    return varying;
}

// The input determines a varying's interpolation, so it represents the varying if it exists.
static struct glspv_variable *get_primary_variable(const struct glspv_varying *varying)
{
    return varying->input ? varying->input : varying->output;
}

static enum glspv_stage get_primary_stage(const struct glspv_stage_interface *stage_interface,
                                          const struct glspv_varying *varying)
{
    return varying->input ? stage_interface->to : stage_interface->from;
}

static const struct glspv_type *
get_varying_type(const struct glspv_stage_interface *stage_interface,
                 const struct glspv_varying *varying)
{
    return glspv_get_io_type(get_primary_stage(stage_interface, varying),
                             get_primary_variable(varying));
}

// With `share`, the widest varyings are assigned first. Returns the first varying that does not
// fit, or NULL.
static struct glspv_varying *try_assign_locations(struct glspv_stage_interface *stage_interface,
                                                  uint32_t limit, bool share,
                                                  bool separate_patch_locations)
{
    struct glspv_component_allocator allocator = {
        .ctx = stage_interface->ctx, .separate_patch_locations = separate_patch_locations};
    GLSPV_FOR_EACH (varying, stage_interface->explicit_varyings) {
        if (varying->output)
            glspv_reserve_components(&allocator, stage_interface->from, varying->output);
        if (varying->input)
            glspv_reserve_components(&allocator, stage_interface->to, varying->input);
    }
    for (uint32_t width = GLSPV_COMPONENTS_PER_LOCATION; width; width--) {
        GLSPV_FOR_EACH (varying, stage_interface->unassigned_varyings) {
            if (width != (share ? glspv_get_shareable_component_count(
                                      get_varying_type(stage_interface, varying))
                                : GLSPV_COMPONENTS_PER_LOCATION))
                continue;
            struct glspv_variable *variable = get_primary_variable(varying);
            if (!glspv_allocate_components(&allocator, get_primary_stage(stage_interface, varying),
                                           variable, limit, share))
                return varying;
            if (varying->output) {
                varying->output->qualifiers.location = variable->qualifiers.location;
                varying->output->qualifiers.component = variable->qualifiers.component;
            }
        }
    }
    return nullptr;
}

// The varyings that share one array of vectors.
struct bundle {
    uint32_t sampling;
    GLSPV_LIST(struct glspv_varying *) varyings;
};

// The state for copying one stage's variables of a bundle.
struct copier {
    struct glspv_shader *shader;
    struct glspv_variable *packed;
    struct glspv_variable *vertex; // the counter of a loop over an input's vertices, or NULL
    glspv_node_list steps;
    uint32_t next; // the next component index
};

// Returns the first free component after a value of `type` that starts at `next`: 4 for a vec3 at
// 1. A 64-bit scalar starts at an even component. The result exceeds `limit` if the value does not
// fit, or cannot be copied scalar by scalar.
static uint32_t get_end_component(const struct glspv_type *type, uint32_t next, uint32_t limit)
{
    if (type->kind == GLSPV_TYPE_SCALAR && glspv_get_scalar_bit_width(type->scalar) >= 32)
        return glspv_get_scalar_bit_width(type->scalar) == 64 ? next + next % 2 + 2 : next + 1;
    bool is_composite = glspv_has_elements(type) || type->kind == GLSPV_TYPE_STRUCT;
    if (!is_composite || type->block || type->length)
        return limit + 1;
    for (uint32_t i = 0; i < type->count && next <= limit; i++)
        next = get_end_component(glspv_get_element_type(type, i), next, limit);
    return next;
}

static struct glspv_node *make_current_vertex_access(const struct copier *copier,
                                                     struct glspv_variable *variable)
{
    struct glspv_node *node = glspv_make_variable_ref(copier->shader, variable);
    return copier->vertex
               ? glspv_make_index(copier->shader, node,
                                  glspv_make_variable_ref(copier->shader, copier->vertex))
               : node;
}

static struct glspv_node *make_bitcast(struct glspv_shader *shader, struct glspv_node *value,
                                       const struct glspv_type *type)
{
    return value->type == type ? value
                               : GLSPV_MAKE_OPERATION(shader, GLSPV_OP_BITCAST, type, value);
}

static void copy_scalars(struct copier *copier, struct glspv_node *lvalue)
{
    struct glspv_shader *shader = copier->shader;
    if (lvalue->type->kind != GLSPV_TYPE_SCALAR) {
        for (uint32_t i = 0; i < lvalue->type->count; i++)
            copy_scalars(copier, glspv_make_element_access(
                                     shader, glspv_clone_node(shader, lvalue, nullptr), i));
        return;
    }
    uint32_t width = glspv_get_scalar_bit_width(lvalue->type->scalar) / 32;
    uint32_t first = copier->next + copier->next % width;
    struct glspv_node *vector =
        glspv_make_element_access(shader, make_current_vertex_access(copier, copier->packed),
                                  first / GLSPV_COMPONENTS_PER_LOCATION);
    struct glspv_node *slot =
        glspv_make_component_range(shader, vector, first % GLSPV_COMPONENTS_PER_LOCATION, width);
    copier->next = first + width;
    if (copier->packed->qualifiers.storage == GLSPV_STORAGE_OUTPUT)
        glspv_add_assign(shader, &copier->steps, slot, make_bitcast(shader, lvalue, slot->type));
    else
        glspv_add_assign(shader, &copier->steps, lvalue, make_bitcast(shader, slot, lvalue->type));
}

static struct glspv_variable *copy_through_packed_array(struct glspv_shader *shader,
                                                        const struct bundle *bundle,
                                                        const struct glspv_type *type,
                                                        enum glspv_storage storage)
{
    bool input = storage == GLSPV_STORAGE_INPUT;
    const struct glspv_variable *first = bundle->varyings.items[0]->input;
    uint32_t vertices =
        input && glspv_is_arrayed_io(shader->stage, &first->qualifiers) ? first->type->count : 0;
    struct copier copier = {.shader = shader};
    copier.packed = glspv_add_global(
        shader, glspv_format_string(shader->ctx, "glspv_packed_%u", bundle->sampling),
        vertices ? glspv_create_array_type(shader->ctx, type, vertices) : type, storage);
    copier.packed->qualifiers.flags = bundle->sampling;
    copier.packed->loc = first->loc;
    if (vertices)
        copier.vertex = glspv_create_variable(
            shader->unit, "glspv_vertex", glspv_get_scalar_type(GLSPV_INT), GLSPV_STORAGE_LOCAL);

    GLSPV_FOR_EACH (varying, bundle->varyings) {
        struct glspv_variable *variable = input ? varying->input : varying->output;
        copier.packed->qualifiers.flags |= variable->qualifiers.flags & GLSPV_INVARIANT;
        glspv_make_variable_private(shader, variable);
        copy_scalars(&copier, make_current_vertex_access(&copier, variable));
    }
    struct glspv_node *copy =
        vertices ? glspv_make_counted_loop(shader, copier.vertex, vertices, &copier.steps)
                 : glspv_make_block(shader, &copier.steps);
    glspv_node_list *statements = input ? &shader->prologue : &shader->epilogue;
    GLSPV_PUSH(shader->ctx, *statements, copy);
    return copier.packed;
}

// A tessellation control stage's invocations read each other's outputs, so those cannot be private
// copies.
static bool can_copy(const struct glspv_stage_interface *stage_interface,
                     const struct glspv_varying *varying)
{
    return varying->output && varying->input && stage_interface->from != GLSPV_STAGE_TESS_CONTROL &&
           stage_interface->from != GLSPV_STAGE_MESH &&
           !(varying->input->qualifiers.flags &
             (GLSPV_PER_VERTEX | GLSPV_EXPLICIT_INTERPOLATION)) &&
           !glspv_get_usage(stage_interface->producer, varying->output)->captured &&
           !glspv_get_usage(stage_interface->consumer, varying->input)->interpolated;
}

// Only a fragment stage's inputs are interpolated.
static uint32_t get_sampling_flags(const struct glspv_stage_interface *stage_interface,
                                   const struct glspv_varying *varying)
{
    uint32_t flags = varying->input->qualifiers.flags;
    bool flat = stage_interface->to != GLSPV_STAGE_FRAGMENT || flags & GLSPV_FLAT;
    return flat ? GLSPV_FLAT : flags & SAMPLING;
}

static struct glspv_varying *copy_bundle(const struct glspv_stage_interface *stage_interface,
                                         const struct bundle *bundle, uint32_t components)
{
    const struct glspv_type *type = glspv_create_array_type(
        stage_interface->ctx,
        glspv_get_vector_type(bundle->sampling == GLSPV_FLAT ? GLSPV_UINT : GLSPV_FLOAT,
                              GLSPV_COMPONENTS_PER_LOCATION),
        (components + GLSPV_COMPONENTS_PER_LOCATION - 1) / GLSPV_COMPONENTS_PER_LOCATION);
    struct glspv_variable *output =
        copy_through_packed_array(stage_interface->producer, bundle, type, GLSPV_STORAGE_OUTPUT);
    struct glspv_variable *input =
        copy_through_packed_array(stage_interface->consumer, bundle, type, GLSPV_STORAGE_INPUT);
    return glspv_create_varying(stage_interface->ctx, output, input);
}

// Replaces the unassigned varyings that have the flags `sampling` by one array.
static void bundle_varyings(struct glspv_stage_interface *stage_interface, uint32_t sampling,
                            uint32_t limit)
{
    struct bundle bundle = {.sampling = sampling};
    uint32_t components = 0;
    uint32_t kept = 0;
    GLSPV_FOR_EACH (varying, stage_interface->unassigned_varyings) {
        uint32_t after = UINT32_MAX;
        if (can_copy(stage_interface, varying) &&
            get_sampling_flags(stage_interface, varying) == sampling)
            after = get_end_component(get_varying_type(stage_interface, varying), components,
                                      limit * GLSPV_COMPONENTS_PER_LOCATION);
        if (after <= limit * GLSPV_COMPONENTS_PER_LOCATION) {
            components = after;
            GLSPV_PUSH(stage_interface->ctx, bundle.varyings, varying);
        } else {
            stage_interface->unassigned_varyings.items[kept++] = varying;
        }
    }
    stage_interface->unassigned_varyings.count = kept;
    if (!bundle.varyings.count)
        return;
    GLSPV_PUSH(stage_interface->ctx, stage_interface->unassigned_varyings,
               copy_bundle(stage_interface, &bundle, components));
}

static bool has_64bit_vector_array(const struct glspv_type *type, bool repeated)
{
    if (!(glspv_get_content_flags(type) & GLSPV_CONTAINS_WIDE_INTEGER_VECTOR))
        return false;
    repeated |= type->kind == GLSPV_TYPE_ARRAY;
    type = glspv_get_innermost_type(type);
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_STRUCT && i < type->count; i++)
        if (has_64bit_vector_array(type->members[i].type, repeated))
            return true;
    return repeated && type->kind == GLSPV_TYPE_VECTOR;
}

// In an array, NVIDIA's 580 driver assigns an i64vec3 one location instead of two, so the elements
// overlap. Such a varying is copied through a uvec4 array at the same location.
static void pack_64bit_vector_array(struct glspv_stage_interface *stage_interface,
                                    struct glspv_varying *varying, uint32_t limit)
{
    const struct glspv_type *type = get_varying_type(stage_interface, varying);
    if (!has_64bit_vector_array(type, false) || !can_copy(stage_interface, varying) ||
        !glspv_is_same_type(type, glspv_get_io_type(stage_interface->from, varying->output)))
        return;
    uint32_t components = get_end_component(type, 0, limit * GLSPV_COMPONENTS_PER_LOCATION);
    if (components > limit * GLSPV_COMPONENTS_PER_LOCATION)
        return;
    int32_t location = varying->input->qualifiers.location;
    struct bundle bundle = {.sampling = GLSPV_FLAT};
    GLSPV_PUSH(stage_interface->ctx, bundle.varyings, varying);
    *varying = *copy_bundle(stage_interface, &bundle, components);
    varying->output->qualifiers.location = varying->input->qualifiers.location = location;
}

// The uvec4 array fills whole locations, so it cannot share one with a variable that has a
// `component`.
static void work_around_64bit_vectors(struct glspv_stage_interface *stage_interface, uint32_t limit)
{
    GLSPV_FOR_EACH (varying, stage_interface->unassigned_varyings)
        pack_64bit_vector_array(stage_interface, varying, limit);
    GLSPV_FOR_EACH (varying, stage_interface->explicit_varyings)
        if (get_primary_variable(varying)->qualifiers.component > 0)
            return;
    GLSPV_FOR_EACH (varying, stage_interface->explicit_varyings)
        pack_64bit_vector_array(stage_interface, varying, limit);
}

[[noreturn]] static void
report_location_overflow(const struct glspv_stage_interface *stage_interface,
                         const struct glspv_varying *varying, uint32_t limit)
{
    const struct glspv_loc *loc = &get_primary_variable(varying)->loc;
    if (stage_interface->from && stage_interface->to)
        glspv_raise_error(stage_interface->ctx, loc,
                          "the varyings from the %s stage to the %s stage need more than the %u "
                          "locations available",
                          glspv_stage_name(stage_interface->from),
                          glspv_stage_name(stage_interface->to), limit);
    glspv_raise_error(stage_interface->ctx, loc,
                      "the %s stage's %s need more than the %u locations available",
                      glspv_stage_name(get_primary_stage(stage_interface, varying)),
                      varying->input ? "inputs" : "outputs", limit);
}

void glspv_pack_varyings(struct glspv_stage_interface *stage_interface, uint32_t limit)
{
    limit = !limit ? DEFAULT_LOCATIONS : limit < INT16_MAX ? limit : INT16_MAX;
    if (stage_interface->ctx->options.dialect == GLSPV_DIALECT_GL)
        work_around_64bit_vectors(stage_interface, limit);
    if (!try_assign_locations(stage_interface, limit, false, false) ||
        !try_assign_locations(stage_interface, limit, true, false))
        return;
    for (uint32_t sampling = 0; sampling <= SAMPLING; sampling += GLSPV_FLAT)
        bundle_varyings(stage_interface, sampling, limit);
    if (!try_assign_locations(stage_interface, limit, true, false))
        return;
    const struct glspv_varying *unassigned =
        try_assign_locations(stage_interface, limit, true, true);
    if (unassigned)
        report_location_overflow(stage_interface, unassigned, limit);
}
