// Removes precision qualifiers, for applications that rely on more precision than they declare and
// for drivers that mistranslate RelaxedPrecision. Link rules and reflection have seen them already.
#include "gl/gl.h"

struct precision_pass {
    struct glspv_context *ctx;
    struct glspv_map visited; // the set of struct types
};

static void clear_member_precisions(struct precision_pass *pass, const struct glspv_type *type)
{
    type = glspv_get_innermost_type(type);
    if (type->kind != GLSPV_TYPE_STRUCT && type->kind != GLSPV_TYPE_REFERENCE)
        return;
    void **slot = glspv_map_get_or_insert(pass->ctx, &pass->visited, (uintptr_t)type, 0);
    if (*slot)
        return;
    *slot = pass;
    if (type->kind == GLSPV_TYPE_REFERENCE) {
        clear_member_precisions(pass, type->element);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++) {
        type->members[i].qualifiers.precision = GLSPV_PRECISION_NONE;
        clear_member_precisions(pass, type->members[i].type);
    }
}

static void clear_variable_precision(struct precision_pass *pass, struct glspv_variable *variable)
{
    variable->qualifiers.precision = GLSPV_PRECISION_NONE;
    clear_member_precisions(pass, variable->type);
}

static struct glspv_node *clear_node_precision(void *pass, struct glspv_node *node)
{
    node->precision = GLSPV_PRECISION_NONE;
    clear_member_precisions(pass, node->type);
    if (node->kind == GLSPV_NODE_VARIABLE || node->kind == GLSPV_NODE_DECLARE)
        clear_variable_precision(pass, node->variable);
    return glspv_rewrite_children(node, clear_node_precision, pass);
}

void glspv_gl_ignore_precision(struct glspv_program *program)
{
    struct precision_pass pass = {.ctx = program->ctx};
    for (uint32_t i = 0; program->ctx->gl.ignore_precision && i < program->shader_count; i++) {
        struct glspv_shader *shader = program->shaders[i];
        glspv_rewrite_shader(shader, clear_node_precision, &pass);
        GLSPV_FOR_EACH (variable, shader->unit->globals) {
            clear_variable_precision(&pass, variable);
            if (variable->initializer)
                clear_node_precision(&pass, variable->initializer);
        }
        GLSPV_FOR_EACH (function, shader->functions) {
            function->precision = GLSPV_PRECISION_NONE;
            clear_member_precisions(&pass, function->result);
            for (uint32_t k = 0; k < function->parameter_count; k++)
                clear_variable_precision(&pass, function->parameters[k]);
        }
    }
}
