// GL_COORD_REPLACE for point sprites (OpenGL 4.6 compatibility profile, 14.4.1):
//
//     gl_TexCoord[i]   ->   replaces(i) ? vec4(gl_PointCoord, 0, 1) : gl_TexCoord[i]
#include "gl/passes.h"
#include "gl/state.h"

enum { MAX_REPLACED_COUNT = 8 };

static struct glspv_node *make_sprite_coordinate(struct glspv_shader *shader)
{
    struct glspv_node *point =
        glspv_use_builtin_input(shader, "gl_PointCoord", GLSPV_BUILTIN_POINT_COORD, GLSPV_FLOAT);
    return GLSPV_MAKE_CONSTRUCTOR(shader, glspv_get_vector_type(GLSPV_FLOAT, 4), point,
                                  glspv_make_float(shader, 0), glspv_make_float(shader, 1));
}

// The elements are copied one by one, since linking may lengthen the input.
void glspv_replace_texture_coordinates(struct glspv_shader *shader)
{
    struct glspv_variable *coordinates =
        glspv_find_global(shader, "gl_TexCoord", GLSPV_STORAGE_INPUT);
    if (!coordinates)
        return;
    if (glspv_get_usage(shader, coordinates)->interpolated)
        glspv_raise_error(shader->ctx, &coordinates->loc,
                          "'coord_replace' cannot be combined with interpolating '%s' explicitly",
                          coordinates->name);
    struct glspv_variable *input = glspv_replace_with_temporary(shader, coordinates);
    for (uint32_t i = 0; i < coordinates->type->count; i++) {
        struct glspv_node *value =
            glspv_make_element_access(shader, glspv_make_variable_ref(shader, input), i);
        if (i < MAX_REPLACED_COUNT) {
            struct glspv_node *is_replaced =
                glspv_make_state_flag(shader, (uint32_t)GLSPV_GL_COORD_REPLACE_0 << i);
            value = glspv_make_ternary(shader, is_replaced, make_sprite_coordinate(shader), value);
        }
        glspv_add_assign(
            shader, &shader->prologue,
            glspv_make_element_access(shader, glspv_make_variable_ref(shader, coordinates), i),
            value);
    }
}
