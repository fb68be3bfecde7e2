// GL_ANGLE_shader_pixel_local_storage. A plane is a storage image with the size of the surface:
//
//     pixelLocalLoadANGLE(plane)   ->   imageLoad(plane, ivec2(gl_FragCoord.xy))
//
// The position is Vulkan's, so a plane has the orientation of the color attachments. Fragments that
// fail the depth or stencil test must not store, so the tests run early.
#include "gl/passes.h"

static struct glspv_node *add_coordinate(void *shader, struct glspv_node *node)
{
    glspv_rewrite_children(node, add_coordinate, shader);
    if (node->kind != GLSPV_NODE_OPERATION ||
        (node->op != GLSPV_OP_IMAGE_LOAD && node->op != GLSPV_OP_IMAGE_STORE) ||
        !glspv_is_pixel_local(node->children[0]->type))
        return node;
    struct glspv_node *position =
        glspv_use_builtin_input(shader, "gl_FragCoord", GLSPV_BUILTIN_FRAG_COORD, GLSPV_FLOAT);
    struct glspv_node *operands[] = {
        node->children[0],
        GLSPV_MAKE_CONSTRUCTOR(shader, glspv_get_vector_type(GLSPV_INT, 2),
                               glspv_make_component_range(shader, position, 0, 2)),
        node->op == GLSPV_OP_IMAGE_STORE ? node->children[1] : nullptr,
    };
    struct glspv_node *call =
        glspv_make_operation(shader, node->op, node->type, operands, node->child_count + 1);
    call->loc = node->loc;
    call->precision = node->precision;
    return call;
}

// Coherence requires a device feature, so only a layer that lists the extension gets it.
static bool is_coherent(const struct glspv_gl_options *gl)
{
    for (size_t i = 0; i < gl->extension_count; i++)
        if (strcmp(gl->extensions[i], "GL_ANGLE_shader_pixel_local_storage_coherent") == 0)
            return true;
    return false;
}

static void add_interlock(struct glspv_shader *shader)
{
    struct glspv_node *begin =
        glspv_make_operation(shader, GLSPV_OP_BEGIN_INTERLOCK, glspv_get_void_type(), nullptr, 0);
    struct glspv_node *end =
        glspv_make_operation(shader, GLSPV_OP_END_INTERLOCK, glspv_get_void_type(), nullptr, 0);
    if (glspv_is_extension_enabled_in_unit(shader->unit, "GL_ARB_fragment_shader_interlock"))
        glspv_raise_error(shader->ctx, &shader->unit->entry->loc,
                          "coherent pixel local storage cannot be combined with "
                          "GL_ARB_fragment_shader_interlock");
    shader->unit->modes[GLSPV_MODE_PIXEL_INTERLOCK_ORDERED] = true;
    GLSPV_PUSH(shader->ctx, shader->prologue, begin);
    GLSPV_PUSH(shader->ctx, shader->epilogue, end);
}

void glspv_lower_pixel_local_storage(struct glspv_shader *shader)
{
    bool has_planes = false;
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (!glspv_is_pixel_local(variable->type))
            continue;
        variable->qualifiers.attachment = variable->qualifiers.binding;
        variable->qualifiers.flags |= GLSPV_COHERENT | GLSPV_RESTRICT;
        glspv_get_usage(shader, variable)->used = true; // a draw validates every declared plane
        has_planes = true;
    }
    if (!has_planes)
        return;
    shader->unit->modes[GLSPV_MODE_EARLY_FRAGMENT_TESTS] = true;
    glspv_rewrite_shader(shader, add_coordinate, shader);
    if (is_coherent(&shader->ctx->gl))
        add_interlock(shader);
}
