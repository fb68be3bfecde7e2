// Widens color outputs, so that every component of an attachment is written. Vulkan leaves the
// others undefined, and Metal rejects an output that is narrower than its attachment.
//
//     out vec2 color;   ->   vec2 color;  out vec4 real;  real = vec4(color, 0, 1);
#include "gl/passes.h"

enum { COMPONENT_COUNT = 4, ALPHA = 3 };

struct widener {
    struct glspv_shader *shader;
    struct glspv_map written; // the set of components, by location and make_component_key()
};

static uint64_t make_component_key(const struct glspv_variable *output, uint32_t component)
{
    return COMPONENT_COUNT * glspv_get_value_or_zero(output->qualifiers.index) + component;
}

static void **get_writer_slot(struct widener *pass, const struct glspv_variable *output,
                              uint32_t element, uint32_t component)
{
    return glspv_map_get_or_insert(pass->shader->ctx, &pass->written,
                                   (uint64_t)output->qualifiers.location + element,
                                   make_component_key(output, component));
}

// Records that `output` writes `component` of all its locations, unless another output writes it in
// any of them.
static bool try_reserve_component(struct widener *pass, struct glspv_variable *output,
                                  uint32_t component)
{
    uint32_t count = glspv_get_array_element_count(output->type);
    for (uint32_t i = 0; i < count; i++)
        if (*get_writer_slot(pass, output, i, component))
            return false;
    for (uint32_t i = 0; i < count; i++)
        *get_writer_slot(pass, output, i, component) = output;
    return true;
}

static struct glspv_node *make_default_value(struct glspv_shader *shader, enum glspv_scalar scalar,
                                             uint32_t component)
{
    return GLSPV_MAKE_CONSTRUCTOR(shader, glspv_get_scalar_type(scalar),
                                  glspv_make_int(shader, component == ALPHA));
}

// Extends `output` over the unwritten components that follow it.
static void widen_output(struct widener *pass, struct glspv_variable *output)
{
    struct glspv_shader *shader = pass->shader;
    const struct glspv_type *type = glspv_get_innermost_type(output->type);
    uint32_t first = glspv_get_value_or_zero(output->qualifiers.component);
    uint32_t end = first + type->count;
    while (end < COMPONENT_COUNT && try_reserve_component(pass, output, end))
        end++;
    if (end == first + type->count)
        return;

    const struct glspv_type *wide_type = glspv_get_vector_type(type->scalar, end - first);
    struct glspv_variable *wide = glspv_replace_with_temporary(shader, output);
    wide->type = glspv_copy_array_dimensions(shader->ctx, output->type, wide_type);
    struct glspv_usage *usage = glspv_get_usage(shader, wide);
    usage->member_type = output->type; // reflection describes the declaration
    usage->member_name = output->name;
    for (uint32_t i = 0; i < glspv_get_array_element_count(output->type); i++) {
        struct glspv_node *parts[COMPONENT_COUNT] = {glspv_make_color_access(shader, output, i)};
        uint32_t count = 1;
        for (uint32_t component = first + type->count; component < end; component++)
            parts[count++] = make_default_value(shader, type->scalar, component);
        struct glspv_node *value =
            glspv_make_node(shader, GLSPV_NODE_CONSTRUCT, wide_type, parts, count);
        glspv_add_assign(shader, &shader->epilogue, glspv_make_color_access(shader, wide, i),
                         value);
    }
}

// `component` qualifiers can leave gaps that no output can cover, such as one before the first.
static void fill_gaps(struct widener *pass, const struct glspv_variable *output)
{
    struct glspv_shader *shader = pass->shader;
    enum glspv_scalar scalar = glspv_get_innermost_type(output->type)->scalar;
    for (uint32_t i = 0; i < glspv_get_array_element_count(output->type); i++) {
        for (uint32_t component = 0; component < COMPONENT_COUNT; component++) {
            if (*get_writer_slot(pass, output, i, component))
                continue;
            struct glspv_variable *padding = glspv_add_global(
                shader, "glspv_padding", glspv_get_scalar_type(scalar), GLSPV_STORAGE_OUTPUT);
            padding->qualifiers.location = output->qualifiers.location + (int32_t)i;
            padding->qualifiers.index = output->qualifiers.index;
            padding->qualifiers.component = (int32_t)component;
            *get_writer_slot(pass, output, i, component) = padding;
            struct glspv_node *value = make_default_value(shader, scalar, component);
            glspv_add_assign(shader, &shader->epilogue, glspv_make_variable_ref(shader, padding),
                             value);
        }
    }
}

void glspv_widen_outputs(struct glspv_shader *shader)
{
    struct widener pass = {.shader = shader};
    GLSPV_FOR_EACH (output, shader->unit->globals) {
        if (output->qualifiers.storage != GLSPV_STORAGE_OUTPUT || glspv_is_builtin(output))
            continue;
        uint32_t first = glspv_get_value_or_zero(output->qualifiers.component);
        for (uint32_t i = 0; i < glspv_get_innermost_type(output->type)->count; i++)
            try_reserve_component(&pass, output, first + i);
    }
    for (uint32_t i = 0, count = shader->unit->globals.count; i < count; i++)
        if (glspv_is_written_color(shader, shader->unit->globals.items[i]))
            widen_output(&pass, shader->unit->globals.items[i]);
    GLSPV_FOR_EACH (output, shader->unit->globals)
        if (glspv_is_written_color(shader, output))
            fill_gaps(&pass, output);
}
