// Translates an access expression such as `a.b[i].xy` to an l-value.
#include "translator/code/code.h"
#include "translator/instrumentation/hooks.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

// An access chain reads its indices as signed, and a narrow one may lack its capability.
static glspv_id widen_index(struct glspv_translator *translator, glspv_id index,
                            enum glspv_scalar scalar)
{
    return glspv_get_scalar_bit_width(scalar) < 32
               ? glspv_emit_conversion(translator, index, scalar, GLSPV_INT)
               : index;
}

// The qualifiers of the references that `node` is selected or computed from, as in `(r + 1).x`.
static uint32_t get_reference_qualifiers(const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE)
        return node->variable->qualifiers.flags;
    if (glspv_is_access_expression(node)) {
        const struct glspv_type *base = node->operands->base->type;
        uint32_t flags = get_reference_qualifiers(node->operands->base);
        if (node->kind != GLSPV_NODE_MEMBER)
            return flags;
        if (base->kind == GLSPV_TYPE_REFERENCE)
            return flags | base->flags | base->element->members[node->member].qualifiers.flags;
        return flags | base->members[node->member].qualifiers.flags;
    }
    uint32_t flags = 0;
    for (uint32_t i = 0; node->kind != GLSPV_NODE_CALL && i < node->child_count; i++) {
        const struct glspv_node *operand = node->children[i];
        bool computes_address =
            operand->type == glspv_get_scalar_type(GLSPV_UINT64) &&
            (operand->kind == GLSPV_NODE_CONSTRUCT || operand->kind == GLSPV_NODE_OPERATION);
        if (operand->type->kind == GLSPV_TYPE_REFERENCE || computes_address)
            flags |= get_reference_qualifiers(operand);
    }
    return flags;
}

static void select_subscript(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                             const struct glspv_node *node)
{
    const struct glspv_node *subscript = node->operands->index;
    glspv_id index = widen_index(translator, glspv_translate_expression(translator, subscript),
                                 subscript->type->scalar);
    glspv_id guard =
        translator->checks ? glspv_instrument_index(translator, lvalue, node, &index) : 0;
    if (glspv_lvalue_contains_descriptors(lvalue))
        glspv_require_descriptor_indexing(translator, lvalue, subscript);
    if (lvalue->type->kind == GLSPV_TYPE_VECTOR)
        glspv_select_component(translator, lvalue, index);
    else
        glspv_select_element(
            translator, lvalue,
            glspv_promote_index(translator, lvalue, index, subscript->type->scalar));
    lvalue->guard = guard;
}

void glspv_build_lvalue(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                        const struct glspv_node *node)
{
    bool marks_descriptor =
        node->op == GLSPV_OP_NONUNIFORM && (glspv_is_opaque(node->type) || node->type->block);
    if (node->kind == GLSPV_NODE_VARIABLE) {
        *lvalue = glspv_get_variable_lvalue(translator, node->variable);
    } else if (node->kind == GLSPV_NODE_MEMBER) {
        glspv_build_lvalue(translator, lvalue, node->operands->base);
        glspv_select_member(translator, lvalue, node->member);
    } else if (node->kind == GLSPV_NODE_INDEX) {
        glspv_build_lvalue(translator, lvalue, node->operands->base);
        select_subscript(translator, lvalue, node);
    } else if (node->kind == GLSPV_NODE_SWIZZLE) {
        glspv_build_lvalue(translator, lvalue, node->operands->base);
        glspv_select_swizzle(translator, lvalue, node->swizzle, node->type->count);
    } else if (marks_descriptor && glspv_get_root_variable(node->operands->operand)) {
        glspv_build_lvalue(translator, lvalue, node->operands->operand);
        glspv_mark_nonuniform(translator, lvalue);
    } else {
        *lvalue = glspv_make_value_lvalue(translator, node->type,
                                          glspv_translate_expression(translator, node));
        if (node->type->kind == GLSPV_TYPE_REFERENCE)
            lvalue->flags = get_reference_qualifiers(node) & GLSPV_ACCESS_QUALIFIERS;
    }
}

struct glspv_lvalue glspv_translate_lvalue(struct glspv_translator *translator,
                                           const struct glspv_node *node)
{
    struct glspv_lvalue lvalue;
    glspv_build_lvalue(translator, &lvalue, node);
    return lvalue;
}
