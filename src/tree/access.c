#include "tree/access.h"
#include "tree/visitor.h"

const struct glspv_type *glspv_get_accessed_struct(const struct glspv_node *node)
{
    const struct glspv_type *base = node->operands->base->type;
    return base->kind == GLSPV_TYPE_REFERENCE ? base->element : base;
}

static bool is_nonuniform_wrapper(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_OPERATION && node->op == GLSPV_OP_NONUNIFORM &&
           (glspv_is_opaque(node->type) || node->type->block);
}

const struct glspv_node *glspv_find_access_root(const struct glspv_node *node, uint32_t *flags)
{
    for (; glspv_is_access_expression(node) || is_nonuniform_wrapper(node);
         node = node->operands->base) {
        if (node->kind != GLSPV_NODE_MEMBER)
            continue;
        *flags |= glspv_get_accessed_struct(node)->members[node->member].qualifiers.flags |
                  glspv_get_accessed_struct(node)->flags;
        if (node->operands->base->type->kind == GLSPV_TYPE_REFERENCE) {
            *flags |= node->operands->base->type->flags;
            return node;
        }
    }
    *flags |= node->kind == GLSPV_NODE_VARIABLE ? node->variable->qualifiers.flags : 0;
    return node;
}

uint32_t glspv_get_access_flags(const struct glspv_node *node)
{
    uint32_t flags = 0;
    glspv_find_access_root(node, &flags);
    return flags;
}

// Returns whether `node` uses the stored value of its child `index`.
static bool loads_operand(const struct glspv_node *node, uint32_t index)
{
    if (glspv_is_access_expression(node) || is_nonuniform_wrapper(node))
        return index != 0;
    if (node->kind == GLSPV_NODE_ASSIGN)
        return index != 0 || node->op;
    if (!glspv_writes_operand(node, index))
        return node->op != GLSPV_OP_ARRAY_LENGTH;
    return node->kind == GLSPV_NODE_CALL &&
           node->function->parameters[index]->qualifiers.flags & GLSPV_IN;
}

static enum glspv_visit_action find_writeonly_load([[maybe_unused]] void *state,
                                                   const struct glspv_node *node)
{
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_node *child = node->children[i];
        if (child && loads_operand(node, i) && glspv_get_access_flags(child) & GLSPV_WRITEONLY &&
            !glspv_is_opaque(child->type))
            return GLSPV_VISIT_STOP;
    }
    return GLSPV_VISIT_CHILDREN;
}

bool glspv_reads_writeonly_buffer(const struct glspv_node *node)
{
    return glspv_visit_tree(node, find_writeonly_load, nullptr);
}
