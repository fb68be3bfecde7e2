// Texture types that Vulkan lacks. A rectangle texture becomes a 2D texture, whose coordinates are
// divided by its size. An external texture is already 2D.
#include "gl/passes.h"
#include "gl/state.h"

static bool is_gl_only_texture(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_IMAGE &&
           (type->image.dim == GLSPV_DIM_RECT || type->image.external);
}

static const struct glspv_type *get_vulkan_type(struct glspv_context *ctx,
                                                const struct glspv_type *type)
{
    const struct glspv_type *element = glspv_get_innermost_type(type);
    if (!is_gl_only_texture(element))
        return type;
    struct glspv_type *image = glspv_copy_bytes(ctx, element, sizeof *element);
    image->image.dim = GLSPV_DIM_2D;
    image->image.external = image->image.yuv = false;
    return glspv_copy_array_dimensions(ctx, type, image);
}

static void insert_level(struct glspv_shader *shader, struct glspv_node *call, uint32_t index)
{
    struct glspv_node **children =
        GLSPV_NEW(shader->ctx, struct glspv_node *, call->child_count + 1);
    for (uint32_t i = 0; i < call->child_count; i++)
        children[i + (i >= index)] = call->children[i];
    children[index] = glspv_make_int(shader, 0);
    call->children = children;
    call->child_count++;
}

// Divides the x and y of a coordinate or a gradient by the texture's size.
static struct glspv_node *normalize_coordinate(struct glspv_shader *shader,
                                               struct glspv_node *vector,
                                               struct glspv_variable *size)
{
    struct glspv_node *arguments[] = {glspv_make_variable_ref(shader, size),
                                      glspv_make_int(shader, 1), glspv_make_int(shader, 1)};
    return glspv_make_binary(shader, vector, GLSPV_OP_DIVIDE,
                             glspv_make_node(shader, GLSPV_NODE_CONSTRUCT, vector->type, arguments,
                                             vector->type->count - 1));
}

// texture(s, p)   ->   (size = textureSize(s, 0), texture(s, p / vec2(size)))
static struct glspv_node *sample_rectangle(struct glspv_shader *shader, struct glspv_node *call)
{
    glspv_node_list statements = {};
    struct glspv_node *sampler = call->operands->operand;
    glspv_move_indices_to_temporaries(shader, &statements, sampler);
    struct glspv_variable *size = glspv_add_temporary(
        shader, &statements,
        GLSPV_MAKE_OPERATION(shader, GLSPV_OP_TEXTURE_SIZE, glspv_get_vector_type(GLSPV_INT, 2),
                             glspv_clone_node(shader, sampler, nullptr),
                             glspv_make_int(shader, 0)));
    for (uint32_t i = 1; i <= (call->flags & GLSPV_TEXTURE_GRAD ? 3 : 1); i++)
        call->children[i] = normalize_coordinate(shader, call->children[i], size);
    return glspv_make_sequence(shader, &statements, call);
}

static struct glspv_node *rewrite_rectangle(struct glspv_shader *shader, struct glspv_node *call)
{
    if (call->op == GLSPV_OP_TEXTURE_SIZE)
        insert_level(shader, call, 1);
    else if (call->op == GLSPV_OP_TEXEL_FETCH)
        insert_level(shader, call, 2);
    else if (call->op == GLSPV_OP_TEXTURE || call->op == GLSPV_OP_TEXTURE_GATHER)
        return sample_rectangle(shader, call);
    return call;
}

bool glspv_returns_shadow_color(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_OPERATION && node->op == GLSPV_OP_TEXTURE &&
           node->operands->operand->type->image.shadow && node->type->kind == GLSPV_TYPE_VECTOR;
}

// A vec4 from a pattern such as "rrr1", where r is the result of a comparison.
static struct glspv_node *make_pattern_vector(struct glspv_shader *shader,
                                              struct glspv_variable *result, const char *pattern)
{
    struct glspv_node *components[4];
    for (size_t i = 0; i < GLSPV_COUNT(components); i++)
        components[i] = pattern[i] == 'r' ? glspv_make_variable_ref(shader, result)
                                          : glspv_make_float(shader, pattern[i] == '1');
    return glspv_make_node(shader, GLSPV_NODE_CONSTRUCT, glspv_get_vector_type(GLSPV_FLOAT, 4),
                           components, GLSPV_COUNT(components));
}

// The legacy shadow functions return a color, as GL_DEPTH_TEXTURE_MODE specifies.
struct glspv_node *glspv_make_shadow_color(struct glspv_shader *shader,
                                           struct glspv_node *comparison,
                                           const struct glspv_node *mode)
{
    static const char *const patterns[] = {
        [GLSPV_GL_LUMINANCE] = "rrr1",
        [GLSPV_GL_INTENSITY] = "rrrr",
        [GLSPV_GL_ALPHA] = "000r",
        [GLSPV_GL_RED] = "r001",
    };
    glspv_node_list statements = {};
    struct glspv_variable *result = glspv_add_temporary(shader, &statements, comparison);
    struct glspv_node *color = make_pattern_vector(shader, result, patterns[GLSPV_GL_LUMINANCE]);
    for (uint32_t i = GLSPV_GL_LUMINANCE + 1; mode && i < GLSPV_COUNT(patterns); i++) {
        struct glspv_node *is_mode =
            glspv_make_binary(shader, glspv_clone_node(shader, mode, nullptr), GLSPV_OP_EQUAL,
                              glspv_make_uint(shader, i));
        color = glspv_make_ternary(shader, is_mode,
                                   make_pattern_vector(shader, result, patterns[i]), color);
    }
    return glspv_make_sequence(shader, &statements, color);
}

static struct glspv_node *rewrite_node(void *pass, struct glspv_node *node)
{
    struct glspv_shader *shader = pass;
    bool on_sampler = node->kind == GLSPV_NODE_OPERATION && node->child_count &&
                      node->operands->operand->type->kind == GLSPV_TYPE_IMAGE &&
                      node->operands->operand->type->image.kind == GLSPV_IMAGE_COMBINED;
    const struct glspv_image *image = on_sampler ? &node->operands->operand->type->image : nullptr;
    glspv_rewrite_children(node, rewrite_node, shader);
    node->type = get_vulkan_type(shader->ctx, node->type);
    if (!image)
        return node;

    bool returns_color = glspv_returns_shadow_color(node);
    if (returns_color)
        node->type = node->type->element;
    if (image->dim == GLSPV_DIM_RECT)
        node = rewrite_rectangle(shader, node);
    if (!returns_color)
        return node;
    return glspv_make_shadow_color(shader, node,
                                   shader->ctx->gl.depth_texture_mode
                                       ? GLSPV_STATE_MEMBER(shader, depth_texture_mode)
                                       : nullptr);
}

void glspv_lower_textures(struct glspv_shader *shader)
{
    bool needed = false;
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        const struct glspv_type *type = glspv_get_innermost_type(variable->type);
        needed |=
            is_gl_only_texture(type) || (type->kind == GLSPV_TYPE_IMAGE && type->image.shadow);
        variable->type = get_vulkan_type(shader->ctx, variable->type);
    }
    if (!needed)
        return;
    GLSPV_FOR_EACH (function, shader->functions)
        for (uint32_t i = 0; i < function->parameter_count; i++)
            function->parameters[i]->type =
                get_vulkan_type(shader->ctx, function->parameters[i]->type);
    glspv_rewrite_shader(shader, rewrite_node, shader);
}
