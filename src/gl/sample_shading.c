// GL_SAMPLE_SHADING with a minimum of 1 (OpenGL 4.6, 14.3.1.1). Vulkan's `sampleShadingEnable` does
// not guarantee that inputs are interpolated at the sample; the `sample` qualifier does.
#include "gl/passes.h"

void glspv_force_sample_shading(struct glspv_shader *shader)
{
    enum {
        NOT_INTERPOLATED =
            GLSPV_FLAT | GLSPV_EXPLICIT_INTERPOLATION | GLSPV_PER_VERTEX | GLSPV_PER_PRIMITIVE
    };
    GLSPV_FOR_EACH (input, shader->unit->globals) {
        struct glspv_qualifiers *qualifiers = &input->qualifiers;
        if (qualifiers->storage == GLSPV_STORAGE_INPUT && !glspv_is_builtin(input) &&
            !(qualifiers->flags & NOT_INTERPOLATED))
            qualifiers->flags = (qualifiers->flags & ~(uint32_t)GLSPV_CENTROID) | GLSPV_SAMPLE;
    }

    // A use of gl_SampleID enables sample shading even if no input is read. An optimizer would
    // remove a use without an effect, so it is `if (gl_SampleID < 0) discard;`.
    struct glspv_node *sample_id =
        glspv_use_builtin_input(shader, "gl_SampleID", GLSPV_BUILTIN_SAMPLE_ID, GLSPV_INT);
    struct glspv_node *is_negative =
        glspv_make_binary(shader, sample_id, GLSPV_OP_LESS, glspv_make_int(shader, 0));
    struct glspv_node *discard =
        glspv_create_node(shader->ctx, GLSPV_NODE_DISCARD, glspv_get_void_type(), 0);
    GLSPV_PUSH(shader->ctx, shader->epilogue,
               GLSPV_MAKE_NODE(shader, GLSPV_NODE_IF, glspv_get_void_type(), is_negative, discard,
                               nullptr));
}
