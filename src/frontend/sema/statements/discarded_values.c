// A block's instance name is not an expression (GLSL 4.60, 4.3.9), and a struct with opaque members
// can only be accessed or passed to a function (4.1.7). Operators reject both; this file covers the
// contexts without an operator, such as `camera;`.
#include "frontend/sema/statements/statements.h"
#include "tree/visitor.h"

static bool is_restricted_type(const struct glspv_sema *sema, const struct glspv_type *type)
{
    type = glspv_get_innermost_type(type);
    return type->kind == GLSPV_TYPE_STRUCT &&
           (type->block ? glspv_is_strict(sema) : glspv_get_type_contents(type) & GLSPV_HAS_OPAQUE);
}

static enum glspv_visit_action check_children(void *sema, const struct glspv_node *node)
{
    if (node->kind != GLSPV_NODE_COMMA &&
        (!glspv_is_statement(node) || node->kind == GLSPV_NODE_RETURN))
        return GLSPV_VISIT_CHILDREN;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_node *child = node->children[i];
        if (child && glspv_get_root_variable(child) && is_restricted_type(sema, child->type)) {
            glspv_report_stage_error(sema, &child->loc,
                                     "'%s' can't be used as a value, but its members can",
                                     glspv_format_diagnostic_type(sema, child->type));
            return GLSPV_VISIT_STOP;
        }
    }
    return GLSPV_VISIT_CHILDREN;
}

void glspv_check_discarded_values(struct glspv_sema *sema)
{
    bool has_restricted_global = false;
    GLSPV_FOR_EACH (variable, sema->unit->globals)
        has_restricted_global |= *variable->name && is_restricted_type(sema, variable->type);
    if (!has_restricted_global)
        return;
    glspv_visit_tree(sema->unit->initializers, check_children, sema);
    GLSPV_FOR_EACH (definition, sema->declarations.definitions)
        glspv_visit_tree(definition->function.body, check_children, sema);
}
