// gl_DrawID for a layer that implements glMultiDraw* as a loop of single draws, in each of which
// Vulkan's DrawIndex is 0. The sum also serves Vulkan's own multi-draws:
//
//     gl_DrawID   ->   DrawIndex + draw_id_offset
#include "gl/passes.h"
#include "gl/state.h"

void glspv_offset_draw_id(struct glspv_shader *shader)
{
    struct glspv_variable *id =
        glspv_find_builtin(shader, GLSPV_BUILTIN_DRAW_ID, GLSPV_STORAGE_INPUT);
    if (!id)
        return;
    struct glspv_node *value = GLSPV_EXTENDED_STATE_MEMBER(shader, draw_id_offset);
    if (glspv_is_feature_supported(shader->ctx, "shaderDrawParameters")) {
        struct glspv_node *draw_index =
            glspv_make_variable_ref(shader, glspv_replace_with_temporary(shader, id));
        value = glspv_make_binary(shader, draw_index, GLSPV_OP_ADD, value);
    } else {
        glspv_make_variable_private(shader, id);
    }
    glspv_add_assign(shader, &shader->prologue, glspv_make_variable_ref(shader, id), value);
}
