// Queries on the color outputs of a fragment stage, whose locations are assigned.
#include "gl/passes.h"

bool glspv_is_written_color(struct glspv_shader *shader, const struct glspv_variable *variable)
{
    return variable->qualifiers.storage == GLSPV_STORAGE_OUTPUT && !glspv_is_builtin(variable) &&
           glspv_get_usage(shader, variable)->used;
}

struct glspv_node *glspv_make_color_access(struct glspv_shader *shader,
                                           struct glspv_variable *output, uint32_t index)
{
    struct glspv_node *color = glspv_make_variable_ref(shader, output);
    while (color->type->kind == GLSPV_TYPE_ARRAY) {
        uint32_t stride = glspv_get_array_element_count(color->type->element);
        color = glspv_make_element_access(shader, color, index / stride);
        index %= stride;
    }
    return color;
}
