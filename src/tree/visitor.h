// Read-only, pre-order traversal of the tree. To replace nodes, use glspv_rewrite_children().
//
// The functions are in the header so that the compiler can specialize them for a visitor, which
// removes the indirect call.
#ifndef GLSPV_TREE_VISITOR_H
#define GLSPV_TREE_VISITOR_H

#include "tree/program.h"

enum glspv_visit_action : uint8_t {
    GLSPV_VISIT_CHILDREN, // continue with the node's children, in order
    GLSPV_VISIT_SKIP,     // continue after the node's subtree
    GLSPV_VISIT_STOP,     // end the traversal
};

// `node` is never NULL.
typedef enum glspv_visit_action glspv_visitor(void *state, const struct glspv_node *node);

// Calls `visit` for `node`, which may be NULL, and its descendants. Calls are not followed into
// their functions. Returns true if `visit` returned GLSPV_VISIT_STOP.
static inline bool glspv_visit_tree(const struct glspv_node *node, glspv_visitor *visit,
                                    void *state)
{
    if (!node)
        return false;
    enum glspv_visit_action action = visit(state, node);
    if (action != GLSPV_VISIT_CHILDREN)
        return action == GLSPV_VISIT_STOP;
    for (uint32_t i = 0; i < node->child_count; i++)
        if (glspv_visit_tree(node->children[i], visit, state))
            return true;
    return false;
}

// Like glspv_visit_tree(), for the global initializers and then each of `shader->functions`.
static inline bool glspv_visit_shader(const struct glspv_shader *shader, glspv_visitor *visit,
                                      void *state)
{
    if (glspv_visit_tree(shader->unit->initializers, visit, state))
        return true;
    GLSPV_FOR_EACH (function, shader->functions)
        if (glspv_visit_tree(function->body, visit, state))
            return true;
    return false;
}

#endif
