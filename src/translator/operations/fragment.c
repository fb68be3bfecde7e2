// The built-in functions of fragment shaders that demote an invocation or interpolate an input.
#include "translator/code/code.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

glspv_id glspv_translate_demotion(struct glspv_translator *translator,
                                  const struct glspv_node *node)
{
    if (node->op == GLSPV_OP_IS_HELPER_INVOCATION)
        return glspv_is_demoted_or_helper(translator);
    if (node->op == GLSPV_OP_DEMOTE)
        glspv_demote_invocation(translator);
    else
        glspv_terminate_invocation(translator);
    return 0;
}

// The instructions require a pointer to an input, so a swizzle is applied to their result instead.
glspv_id glspv_translate_interpolation(struct glspv_translator *translator,
                                       const struct glspv_node *node)
{
    const struct glspv_node *interpolant = node->children[0];
    const struct glspv_node *position =
        node->child_count > 1 ? node->children[1] : nullptr; // a sample, offset or vertex
    struct glspv_lvalue input = glspv_translate_lvalue(translator, interpolant);
    if (input.kind != GLSPV_LVALUE_MEMORY || input.storage != SpvStorageClassInput)
        glspv_raise_error(translator->ctx, &node->loc,
                          "only a shader input can be interpolated, and this '%s' is not an input",
                          glspv_get_type_name(translator->ctx, interpolant->type));
    if (node->type->scalar == GLSPV_DOUBLE)
        glspv_raise_error(translator->ctx, &node->loc, "SPIR-V cannot interpolate doubles ('%s')",
                          glspv_get_type_name(translator->ctx, node->type));
    bool swizzles = input.swizzle_count > 1;
    glspv_id pointer =
        glspv_emit_lvalue_pointer(translator, swizzles ? glspv_remove_swizzle(&input) : input);
    glspv_operand operands[] = {pointer, 0};
    if (position)
        operands[1] = glspv_translate_expression(translator, position);
    if (position && node->op == GLSPV_OP_INTERPOLATE_AT_OFFSET)
        operands[1] = glspv_emit_conversion(translator, (glspv_id)operands[1],
                                            position->type->scalar, GLSPV_FLOAT);
    if (node->type->scalar == GLSPV_FLOAT16)
        glspv_require_spirv_extension(translator->builder, "SPV_AMD_gpu_shader_half_float");
    glspv_id interpolated = glspv_emit_operation(
        translator, node->op, GLSPV_FLOAT,
        glspv_get_pointee_type(translator->builder,
                               glspv_get_type_id(translator->builder, pointer)),
        (struct glspv_operands){operands, node->child_count, 0});
    return swizzles ? glspv_apply_swizzle(translator, &input, interpolated) : interpolated;
}
