// A dvec3 leaves half of its second location to another variable, but the type that replaces it
// takes both locations whole. Where that half is in use, each location gets a variable of its own:
//
//     layout(location = 0) out dvec3 v;   ->   dvec3 v;
//                                              layout(location = 0) out dvec2 v_0;
//                                              layout(location = 1) out double v_1;
#include "gl/doubles/doubles.h"

// The previous stage for an input, and the next one for an output; NULL if the program has none.
static const struct glspv_shader *find_adjacent_shader(const struct glspv_program *program,
                                                       uint32_t index, enum glspv_storage storage)
{
    uint32_t adjacent = storage == GLSPV_STORAGE_INPUT ? index - 1 : index + 1;
    return adjacent < program->shader_count ? program->shaders[adjacent] : nullptr;
}

static bool uses_upper_components(const struct glspv_shader *shader, enum glspv_storage storage,
                                  int64_t location)
{
    if (!shader)
        return false;
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if (qualifiers->storage == storage && qualifiers->component >= 2 &&
            qualifiers->location == location)
            return true;
    }
    return false;
}

// Adds the input or output for location `index` of `variable`, which had `qualifiers`.
static void add_location(struct glspv_shader *shader, struct glspv_variable *variable,
                         struct glspv_qualifiers qualifiers, uint32_t index)
{
    const struct glspv_type *type = glspv_get_vector_type(GLSPV_DOUBLE, 2 - index);
    struct glspv_variable *part = glspv_add_global(
        shader, glspv_format_string(shader->ctx, "%s_%u", variable->name, index),
        glspv_copy_array_dimensions(shader->ctx, variable->type, type), qualifiers.storage);
    part->loc = variable->loc;
    part->qualifiers = qualifiers;
    part->qualifiers.location += (int32_t)index;
    if (qualifiers.xfb_offset != GLSPV_UNSET)
        part->qualifiers.xfb_offset += (int32_t)(2 * sizeof(double) * index);
    for (uint32_t vertex = 0; vertex < glspv_get_array_element_count(variable->type); vertex++) {
        struct glspv_node *vector = glspv_make_variable_ref(shader, variable);
        struct glspv_node *io = glspv_make_variable_ref(shader, part);
        if (variable->type->kind == GLSPV_TYPE_ARRAY) {
            vector = glspv_make_element_access(shader, vector, vertex);
            io = glspv_make_element_access(shader, io, vertex);
        }
        struct glspv_node *components =
            glspv_make_component_range(shader, vector, 2 * index, type->count);
        if (qualifiers.storage == GLSPV_STORAGE_INPUT)
            glspv_add_assign(shader, &shader->prologue, components, io);
        else
            glspv_add_assign(shader, &shader->epilogue, io, components);
    }
}

static void split_variable(struct glspv_shader *shader, struct glspv_variable *variable)
{
    struct glspv_qualifiers qualifiers = variable->qualifiers;
    if (shader->stage == GLSPV_STAGE_TESS_CONTROL && qualifiers.storage == GLSPV_STORAGE_OUTPUT)
        glspv_raise_error(
            shader->ctx, &variable->loc,
            "the dvec3 '%s' shares a location with another tessellation control output, "
            "which requires the Vulkan feature shaderFloat64",
            variable->name);
    glspv_make_variable_private(shader, variable);
    add_location(shader, variable, qualifiers, 0);
    add_location(shader, variable, qualifiers, 1);
}

// Both stages must split a varying, also if only one of them has the other variable. The elements
// of an array take their locations whole.
void glspv_split_shared_locations(struct glspv_program *program)
{
    for (uint32_t i = 0; i < program->shader_count; i++) {
        struct glspv_shader *shader = program->shaders[i];
        shader->prologue = shader->epilogue = (glspv_node_list){};
        GLSPV_FOR_EACH (variable, shader->unit->globals) {
            enum glspv_storage storage = variable->qualifiers.storage;
            if ((storage != GLSPV_STORAGE_INPUT && storage != GLSPV_STORAGE_OUTPUT) ||
                glspv_get_io_type(shader->stage, variable) !=
                    glspv_get_vector_type(GLSPV_DOUBLE, 3))
                continue;
            int64_t location = (int64_t)variable->qualifiers.location + 1;
            enum glspv_storage opposite =
                storage == GLSPV_STORAGE_INPUT ? GLSPV_STORAGE_OUTPUT : GLSPV_STORAGE_INPUT;
            if (uses_upper_components(shader, storage, location) ||
                uses_upper_components(find_adjacent_shader(program, i, storage), opposite,
                                      location))
                split_variable(shader, variable);
        }
        glspv_insert_prologue_and_epilogue(shader);
    }
}
