// The block that contains a program's loose uniforms. It has the same members in every stage, so
// all stages share one buffer:
//
//     uniform mat4 m;      ->   uniform gl_DefaultUniformBlock { mat4 m; vec4 tint; };
//     uniform vec4 tint;
#include "gl/passes.h"

typedef GLSPV_LIST(struct glspv_member) member_list;

static bool is_loose(const struct glspv_variable *variable)
{
    return variable && variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM &&
           !glspv_is_block(variable->type) && !glspv_is_opaque(variable->type);
}

// Returns a declaration of `uniform` that is used and still has non-opaque data, or NULL.
static const struct glspv_variable *find_loose_declaration(const struct glspv_uniform *uniform)
{
    for (int stage = 0; stage < GLSPV_STAGE_COUNT; stage++)
        if (uniform->using_stages >> stage & 1 && is_loose(uniform->variables[stage]))
            return uniform->variables[stage];
    return nullptr;
}

struct uniform_mover {
    struct glspv_shader *shader;
    struct glspv_variable *block;
    struct glspv_map members; // by variable
};

static struct glspv_node *rewrite_node(void *uniform_mover, struct glspv_node *node)
{
    struct uniform_mover *pass = uniform_mover;
    if (node->kind != GLSPV_NODE_VARIABLE)
        return glspv_rewrite_children(node, rewrite_node, pass);
    const struct glspv_member *member = glspv_map_get(&pass->members, (uintptr_t)node->variable, 0);
    if (!member)
        return node;
    struct glspv_node *block = glspv_make_variable_ref(pass->shader, pass->block);
    block->loc = node->loc;
    return glspv_make_element_access(pass->shader, block,
                                     (uint32_t)(member - pass->block->type->members));
}

static void move_uniforms(struct glspv_shader *shader, const member_list *layout,
                          const struct glspv_uniforms *uniforms)
{
    struct glspv_context *ctx = shader->ctx;
    struct glspv_member *members =
        glspv_copy_bytes(ctx, layout->items, layout->count * sizeof *members);
    struct uniform_mover pass = {.shader = shader};
    for (uint32_t i = 0; i < layout->count; i++) {
        const struct glspv_uniform *uniform =
            glspv_map_get_name(&uniforms->by_name[GLSPV_NAMESPACE_VARIABLE], members[i].name);
        struct glspv_variable *variable = uniform->variables[shader->stage];
        if (!is_loose(variable))
            continue;
        members[i].type = variable->type; // this stage's object for an equal type
        members[i].qualifiers.precision = variable->qualifiers.precision;
        *glspv_map_get_or_insert(ctx, &pass.members, (uintptr_t)variable, 0) = &members[i];
        glspv_remove_variable(shader, variable);
    }
    if (!pass.members.count)
        return;
    pass.block =
        glspv_add_global(shader, "",
                         glspv_create_block_type(ctx, GLSPV_DEFAULT_BLOCK, GLSPV_PACKING_STD140,
                                                 members, layout->count),
                         GLSPV_STORAGE_UNIFORM);
    glspv_rewrite_shader(shader, rewrite_node, &pass);
}

void glspv_make_default_block(struct glspv_program *program)
{
    const struct glspv_uniforms *uniforms = program->declared;
    member_list layout = {};
    GLSPV_FOR_EACH (uniform, uniforms->list) {
        const struct glspv_variable *data = find_loose_declaration(uniform);
        if (!data)
            continue;
        struct glspv_member member = {data->name, data->type,
                                      glspv_make_qualifiers(GLSPV_STORAGE_LOCAL), data->loc};
        GLSPV_PUSH(program->ctx, layout, member);
    }
    for (uint32_t i = 0; i < program->shader_count && layout.count; i++)
        move_uniforms(program->shaders[i], &layout, uniforms);
}
