// Removes separate samplers, and turns each texture into a combined sampler:
//
//     uniform texture2D t; uniform sampler s;        uniform sampler2D t;
//     texture(sampler2D(t, s), uv)              ->   texture(t, uv)
#include "frontend/combine_samplers.h"
#include "tree/program.h"

static bool is_sampler(const struct glspv_type *type)
{
    return glspv_get_innermost_type(type)->kind == GLSPV_TYPE_SAMPLER;
}

static const struct glspv_type *get_combined_type(struct glspv_context *ctx,
                                                  const struct glspv_type *type)
{
    const struct glspv_type *inner = glspv_get_innermost_type(type);
    if (inner->kind != GLSPV_TYPE_IMAGE || inner->image.kind != GLSPV_IMAGE_TEXTURE)
        return type;
    struct glspv_type *copy = glspv_copy_bytes(ctx, type, sizeof *type);
    if (type == inner)
        copy->image.kind = GLSPV_IMAGE_COMBINED;
    else
        copy->element = get_combined_type(ctx, type->element);
    return copy;
}

static struct glspv_node *rewrite_node(struct glspv_context *ctx, struct glspv_node *node)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct glspv_node *child = node->children[i];
        if (!child || !is_sampler(child->type))
            node->children[count++] = child ? rewrite_node(ctx, child) : nullptr;
        else if (node->kind != GLSPV_NODE_CALL && node->kind != GLSPV_NODE_CONSTRUCT)
            node->children[count++] =
                glspv_create_node(ctx, GLSPV_NODE_BLOCK, glspv_get_void_type(), 0); // `s;`
    }
    node->child_count = count;
    node->type = get_combined_type(ctx, node->type);
    if (node->kind != GLSPV_NODE_CONSTRUCT || node->type->kind != GLSPV_TYPE_IMAGE)
        return node;
    node->children[0]->type = node->type; // the constructor's type has the shadow flag
    return node->children[0];
}

// A descriptor heap has separate textures and samplers only (SPV_EXT_descriptor_heap).
static void check_not_in_heap(struct glspv_context *ctx, const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    if (!glspv_is_in_heap(&variable->qualifiers))
        return;
    if (type->kind == GLSPV_TYPE_STRUCT ? glspv_type_contains_opaque(type)
                                        : get_combined_type(ctx, type) != type)
        glspv_raise_error(
            ctx, &variable->loc,
            "'%s' is in a descriptor heap, which has no combined image samplers; compile "
            "without -fauto-combined-image-sampler",
            type->block ? type->name : variable->name);
}

// Returns the number of remaining variables.
static uint32_t combine_variables(struct glspv_context *ctx, struct glspv_variable **variables,
                                  uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        check_not_in_heap(ctx, variables[i]);
        variables[i]->type = get_combined_type(ctx, variables[i]->type);
        if (!is_sampler(variables[i]->type))
            variables[kept++] = variables[i];
    }
    return kept;
}

void glspv_combine_samplers(struct glspv_unit *unit)
{
    struct glspv_context *ctx = unit->ctx;
    unit->globals.count = combine_variables(ctx, unit->globals.items, unit->globals.count);
    rewrite_node(ctx, unit->initializers);
    GLSPV_FOR_EACH (function, unit->functions) {
        function->parameter_count =
            combine_variables(ctx, function->parameters, function->parameter_count);
        rewrite_node(ctx, function->body);
    }
}
