// GL_DEPTH_TEXTURE_MODE for each sampler. A shadow sampler gets a loose uniform of the same shape
// as its descriptor, and a function that receives the sampler also receives its mode:
//
//     uniform sampler2DShadow maps[2];   ->   ...; uniform uint gl_DepthTextureMode_maps[2];
//     f(maps[i])                              f(maps[i], gl_DepthTextureMode_maps[i])
#include "gl/passes.h"
#include "tree/visitor.h"

struct mode_pass {
    struct glspv_shader *shader;
    struct glspv_map modes; // by sampler variable
};

// Also true for an array of shadow samplers.
static bool is_shadow_sampler(const struct glspv_type *type)
{
    type = glspv_get_innermost_type(type);
    return type->kind == GLSPV_TYPE_IMAGE && type->image.shadow;
}

static const char *format_mode_name(struct glspv_shader *shader, const char *sampler_name)
{
    return glspv_format_string(shader->ctx, GLSPV_GL_DEPTH_MODE_PREFIX "%s", sampler_name);
}

static const struct glspv_type *get_mode_type(struct glspv_shader *shader,
                                              const struct glspv_type *sampler_type)
{
    return glspv_copy_array_dimensions(shader->ctx, sampler_type,
                                       glspv_get_scalar_type(GLSPV_UINT));
}

static enum glspv_visit_action find_shadow_color(void *, const struct glspv_node *node)
{
    return glspv_returns_shadow_color(node) ? GLSPV_VISIT_STOP : GLSPV_VISIT_CHILDREN;
}

// Names and sizes follow opaque.c, which rejects a count above the limit. `count` is the product of
// the dimensions around the member, or 0 if there are none.
static void declare_member_modes(struct glspv_shader *shader, const char *name,
                                 const struct glspv_type *type, uint64_t count)
{
    struct glspv_context *ctx = shader->ctx;
    const struct glspv_type *element = glspv_get_innermost_type(type);
    if (element != type)
        count = (count ? count : 1) * glspv_get_array_element_count(type);
    if (count > ctx->limits.object_scalars || element->block)
        return;
    if (is_shadow_sampler(element)) {
        const struct glspv_type *mode_type = glspv_get_scalar_type(GLSPV_UINT);
        if (count)
            mode_type = glspv_create_array_type(ctx, mode_type, (uint32_t)count);
        struct glspv_variable *modes = glspv_add_global(shader, format_mode_name(shader, name),
                                                        mode_type, GLSPV_STORAGE_UNIFORM);
        glspv_get_usage(shader, modes)->used = true;
    }
    for (uint32_t i = 0; element->kind == GLSPV_TYPE_STRUCT && i < element->count; i++) {
        const struct glspv_member *member = &element->members[i];
        if (glspv_type_contains_opaque(member->type))
            declare_member_modes(shader, glspv_format_string(ctx, "%s.%s", name, member->name),
                                 member->type, count);
    }
}

void glspv_declare_depth_modes(struct glspv_shader *shader)
{
    if (!glspv_visit_shader(shader, find_shadow_color, nullptr))
        return;
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM &&
            glspv_get_usage(shader, variable)->used)
            declare_member_modes(shader, variable->name, variable->type, 0);
}

static void add_mode_parameters(struct mode_pass *pass, struct glspv_function *function)
{
    struct glspv_shader *shader = pass->shader;
    GLSPV_LIST(struct glspv_variable *) parameters = {};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        struct glspv_variable *parameter = function->parameters[i];
        GLSPV_PUSH(shader->ctx, parameters, parameter);
        if (!is_shadow_sampler(parameter->type))
            continue;
        struct glspv_variable *mode =
            glspv_create_variable(shader->unit, "glspv_depth_mode",
                                  get_mode_type(shader, parameter->type), GLSPV_STORAGE_PARAMETER);
        mode->qualifiers.flags = GLSPV_IN;
        *glspv_map_get_or_insert(shader->ctx, &pass->modes, (uintptr_t)parameter, 0) = mode;
        GLSPV_PUSH(shader->ctx, parameters, mode);
    }
    function->parameters = parameters.items;
    function->parameter_count = parameters.count;
}

// Returns the mode of `sampler`, to be evaluated after it. One that is not from a uniform of its
// own, such as a bindless handle, has GLSPV_GL_LUMINANCE.
static struct glspv_node *make_mode_access(struct mode_pass *pass, struct glspv_node *sampler)
{
    struct glspv_shader *shader = pass->shader;
    struct glspv_variable *mode =
        glspv_map_get(&pass->modes, (uintptr_t)glspv_get_root_variable(sampler), 0);
    if (!mode)
        return glspv_make_zero(shader, get_mode_type(shader, sampler->type));
    if (sampler->kind == GLSPV_NODE_VARIABLE)
        return glspv_make_variable_ref(shader, mode);

    struct glspv_node *index = sampler->operands->index;
    if (index->kind != GLSPV_NODE_CONSTANT) { // maps[i++]   ->   maps[temporary = i++]
        glspv_node_list statements = {};
        index = glspv_make_variable_ref(shader, glspv_add_temporary(shader, &statements, index));
        sampler->operands->index = statements.items[0];
    }
    struct glspv_node *modes = make_mode_access(pass, sampler->operands->base);
    return glspv_make_index(shader, modes, glspv_clone_node(shader, index, nullptr));
}

static void add_mode_arguments(struct mode_pass *pass, struct glspv_node *call)
{
    glspv_node_list arguments = {};
    for (uint32_t i = 0; i < call->child_count; i++) {
        GLSPV_PUSH(pass->shader->ctx, arguments, call->children[i]);
        if (is_shadow_sampler(call->children[i]->type)) {
            struct glspv_node *mode = make_mode_access(pass, call->children[i]);
            GLSPV_PUSH(pass->shader->ctx, arguments, mode);
        }
    }
    call->children = arguments.items;
    call->child_count = arguments.count;
}

static struct glspv_node *rewrite_node(void *mode_pass, struct glspv_node *node)
{
    struct mode_pass *pass = mode_pass;
    glspv_rewrite_children(node, rewrite_node, pass);
    if (node->kind == GLSPV_NODE_CALL)
        add_mode_arguments(pass, node);
    if (!glspv_returns_shadow_color(node))
        return node;
    node->type = node->type->element;
    return glspv_make_shadow_color(pass->shader, node,
                                   make_mode_access(pass, node->operands->operand));
}

void glspv_apply_depth_modes(struct glspv_shader *shader)
{
    struct mode_pass pass = {.shader = shader};
    const struct glspv_map *uniforms =
        &shader->program->declared->by_name[GLSPV_NAMESPACE_VARIABLE];
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (!is_shadow_sampler(variable->type))
            continue;
        const struct glspv_uniform *modes =
            glspv_map_get_name(uniforms, format_mode_name(shader, variable->name));
        if (modes && modes->variables[shader->stage])
            *glspv_map_get_or_insert(shader->ctx, &pass.modes, (uintptr_t)variable, 0) =
                modes->variables[shader->stage];
    }
    if (!pass.modes.count)
        return;
    GLSPV_FOR_EACH (function, shader->functions)
        add_mode_parameters(&pass, function);
    glspv_rewrite_shader(shader, rewrite_node, &pass);
}
