// In WebGL no variable is undefined. Robustness, which WebGL implies, zeroes all but the built-in
// outputs, which are zeroed here.
#include "gl/passes.h"

static struct glspv_node *make_zero_assignment(struct glspv_shader *shader,
                                               struct glspv_variable *variable)
{
    struct glspv_node *store = glspv_make_assign(shader, glspv_make_variable_ref(shader, variable),
                                                 glspv_make_zero(shader, variable->type));
    store->loc = variable->loc;
    return store;
}

// Leaving a built-in output such as gl_FragDepth unwritten has a defined effect, which must be
// preserved.
static bool is_zero_initialized(struct glspv_shader *shader, const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    if (qualifiers->storage != GLSPV_STORAGE_OUTPUT || !qualifiers->builtin)
        return false;
    return qualifiers->builtin == GLSPV_BUILTIN_POSITION ||
           (glspv_get_usage(shader, variable)->used &&
            qualifiers->builtin != GLSPV_BUILTIN_SAMPLE_MASK);
}

void glspv_zero_initialize_variables(struct glspv_shader *shader)
{
    if (shader->stage == GLSPV_STAGE_VERTEX &&
        !glspv_find_global(shader, "gl_Position", GLSPV_STORAGE_OUTPUT))
        glspv_add_global(shader, "gl_Position", glspv_get_vector_type(GLSPV_FLOAT, 4),
                         GLSPV_STORAGE_OUTPUT)
            ->qualifiers.builtin = GLSPV_BUILTIN_POSITION;
    glspv_node_list statements = {};
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (is_zero_initialized(shader, variable))
            GLSPV_PUSH(shader->ctx, statements, make_zero_assignment(shader, variable));
    GLSPV_PUSH(shader->ctx, statements, shader->unit->initializers);
    shader->unit->initializers = glspv_make_block(shader, &statements);
}
