// GL_ARM_tensors. The arguments are
//
//     tensor, dimension        or        tensor, coordinates, data, [operands, [value]]
#include "translator/code/code.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

// Appends the call's explicit tensor operands, and those for the memory qualifiers `flags`.
static void push_tensor_operands(struct glspv_translator *translator, const struct glspv_node *node,
                                 uint32_t flags, struct glspv_operands *operands)
{
    bool writes = node->op == GLSPV_OP_TENSOR_WRITE;
    uint32_t mask =
        node->child_count > 3 ? glspv_evaluate_constant_word(translator, node->children[3]) : 0;
    if (flags & GLSPV_NONTEMPORAL)
        mask |= SpvTensorOperandsNontemporalARMMask;
    glspv_id scope = 0;
    if (glspv_get_texel_access_mask(translator, flags,
                                    writes ? GLSPV_ACCESS_WRITE : GLSPV_ACCESS_READ, &scope))
        mask |= SpvTensorOperandsNonPrivateElementARMMask;
    if (scope)
        mask |= writes ? SpvTensorOperandsMakeElementAvailableARMMask
                       : SpvTensorOperandsMakeElementVisibleARMMask;
    if (mask)
        glspv_push_operand(translator->builder, operands, GLSPV_LITERAL(mask));
    if (node->child_count > 4)
        glspv_push_operand(translator->builder, operands,
                           glspv_translate_expression(translator, node->children[4]));
    if (scope)
        glspv_push_operand(translator->builder, operands, scope);
}

glspv_id glspv_translate_tensor(struct glspv_translator *translator, const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    bool reads = node->op == GLSPV_OP_TENSOR_READ, writes = node->op == GLSPV_OP_TENSOR_WRITE;
    struct glspv_lvalue tensor = glspv_translate_lvalue(translator, node->children[0]), output = {};
    struct glspv_operands operands = GLSPV_OPS(glspv_load_lvalue(translator, &tensor));
    glspv_push_operand(builder, &operands,
                       glspv_translate_expression(translator, node->children[1]));
    if (reads)
        output = glspv_translate_lvalue(translator, node->children[2]);
    if (writes)
        glspv_push_operand(builder, &operands,
                           glspv_translate_expression(translator, node->children[2]));
    if (reads || writes)
        push_tensor_operands(translator, node, tensor.flags, &operands);
    glspv_id type = glspv_get_logical_type(translator, (reads ? node->children[2] : node)->type);
    glspv_id write_guard = writes ? glspv_get_write_guard(translator) : 0;
    glspv_begin_guard(builder, write_guard);
    glspv_begin_guard(builder, tensor.guard);
    glspv_id result =
        glspv_end_guard(builder, tensor.guard,
                        glspv_emit_operation(translator, node->op, GLSPV_UINT, type, operands));
    glspv_end_guard(builder, write_guard, 0);
    if (reads)
        glspv_store_lvalue(translator, &output, result);
    return reads ? 0 : result;
}
