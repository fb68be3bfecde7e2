// Locations of vertex inputs and fragment outputs: from the source, else from the application, else
// the first free ones.
#include "link/component_allocator.h"
#include "link/link.h"

enum { SPIRV_BUILTIN_DECORATION = 11 };

static bool is_user_variable(const struct glspv_variable *variable, enum glspv_storage storage)
{
    for (const struct glspv_intrinsic *decoration = variable->qualifiers.decorations; decoration;
         decoration = decoration->next)
        if (decoration->code == SPIRV_BUILTIN_DECORATION)
            return false;
    return variable->qualifiers.storage == storage && !glspv_is_builtin(variable);
}

// As in GL, "name[0]" also denotes an array.
const struct glspv_location_binding *
glspv_find_location_binding(const struct glspv_variable *variable,
                            const struct glspv_location_binding *bindings, size_t count)
{
    size_t length = strlen(variable->name);
    bool array = variable->type->kind == GLSPV_TYPE_ARRAY;
    for (size_t i = count; i--;) {
        const char *name = bindings[i].name;
        if (name && strncmp(name, variable->name, length) == 0 &&
            (!name[length] || (array && strcmp(name + length, "[0]") == 0)))
            return &bindings[i];
    }
    return nullptr;
}

static void apply_binding(struct glspv_shader *shader, struct glspv_variable *variable,
                          const struct glspv_location_binding *bindings, size_t count)
{
    const struct glspv_location_binding *binding =
        glspv_find_location_binding(variable, bindings, count);
    if (!binding || glspv_has_location(variable))
        return;
    if (binding->location > INT16_MAX || binding->index > 1)
        glspv_fail_with_status(
            shader->ctx, GLSPV_ERROR_OPTIONS,
            "the location or index bound to '%s' is out of range (location %u, index %u)",
            binding->name, binding->location, binding->index);
    variable->qualifiers.location = (int32_t)binding->location;
    if (binding->index && shader->stage == GLSPV_STAGE_FRAGMENT)
        variable->qualifiers.index = 1;
}

static void assign_remaining_locations(struct glspv_shader *shader,
                                       struct glspv_component_allocator *allocator,
                                       enum glspv_storage storage)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (is_user_variable(variable, storage) && !glspv_has_location(variable) &&
            !glspv_allocate_components(allocator, shader->stage, variable, UINT32_MAX, false))
            glspv_raise_error(shader->ctx, &variable->loc, "there are no locations left for '%s'",
                              variable->name);
}

// GL lets two attributes alias, and counts a dvec4 as one location where Vulkan counts two. An
// input that would overlap an earlier one is relocated, and the reflection reports both locations.
static void assign_attribute_locations(struct glspv_shader *shader)
{
    const struct glspv_link_options *link = &shader->ctx->link;
    struct glspv_component_allocator allocator = {.ctx = shader->ctx};
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (!is_user_variable(variable, GLSPV_STORAGE_INPUT))
            continue;
        apply_binding(shader, variable, link->attributes, link->attribute_count);
        if (!glspv_has_location(variable))
            continue;
        glspv_get_usage(shader, variable)->attribute = variable->qualifiers.location;
        if (glspv_find_component_owner(&allocator, shader->stage, variable))
            variable->qualifiers.location = variable->qualifiers.component = GLSPV_UNSET;
        else
            glspv_reserve_components(&allocator, shader->stage, variable);
    }
    struct glspv_variable *position = glspv_find_global(shader, "gl_Vertex", GLSPV_STORAGE_INPUT);
    if (position && !glspv_has_location(position)) // it is attribute 0 in GL
        glspv_allocate_components(&allocator, shader->stage, position, 1, false);
    assign_remaining_locations(shader, &allocator, GLSPV_STORAGE_INPUT);
}

static void assign_color_locations(struct glspv_shader *shader)
{
    const struct glspv_link_options *link = &shader->ctx->link;
    struct glspv_component_allocator allocator = {.ctx = shader->ctx};
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (!is_user_variable(variable, GLSPV_STORAGE_OUTPUT))
            continue;
        apply_binding(shader, variable, link->fragment_outputs, link->fragment_output_count);
        if (!glspv_has_location(variable))
            continue;
        const struct glspv_variable *other =
            glspv_find_component_owner(&allocator, shader->stage, variable);
        if (other)
            glspv_raise_error(shader->ctx, &variable->loc,
                              "the fragment outputs '%s' and '%s' have overlapping locations",
                              other->name, variable->name);
        glspv_reserve_components(&allocator, shader->stage, variable);
    }
    assign_remaining_locations(shader, &allocator, GLSPV_STORAGE_OUTPUT);
}

void glspv_assign_external_locations(struct glspv_program *program)
{
    struct glspv_shader *vertex = glspv_find_shader(program, GLSPV_STAGE_VERTEX);
    struct glspv_shader *fragment = glspv_find_shader(program, GLSPV_STAGE_FRAGMENT);
    if (vertex)
        assign_attribute_locations(vertex);
    if (fragment)
        assign_color_locations(fragment);
}
