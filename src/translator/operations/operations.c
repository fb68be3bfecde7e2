// Dispatches each operator and built-in function to its handler.
#include "translator/operations/operations.h"
#include "translator/code/code.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/translator.h"
#include "translator/types/types.h"

// `a && b` evaluates `b` in a branch, unless it is trivial.
static glspv_id translate_logical(struct glspv_translator *translator,
                                  const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    bool is_or = node->op == GLSPV_OP_LOGICAL_OR;
    glspv_id type = glspv_intern_bool_type(builder);
    glspv_id left = glspv_translate_expression(translator, node->operands->left);
    uint64_t constant_bits = 0;
    if (glspv_get_constant_bits(builder, left, &constant_bits))
        return constant_bits == is_or
                   ? left
                   : glspv_translate_expression(translator, node->operands->right);
    if (glspv_is_trivial_operand(node->operands->right)) {
        glspv_id right = glspv_translate_expression(translator, node->operands->right);
        return glspv_emit_operation(translator, node->op, GLSPV_BOOL, type, GLSPV_OPS(left, right));
    }
    glspv_begin_if(builder,
                   is_or ? glspv_emit_pure(builder, SpvOpLogicalNot, type, GLSPV_OPS(left)) : left,
                   0);
    return glspv_end_if_with_value(
        builder, glspv_translate_expression(translator, node->operands->right), left);
}

static glspv_id translate_length(struct glspv_translator *translator, const struct glspv_node *node)
{
    const struct glspv_node *array = node->operands->operand;
    if (array->type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX)
        return glspv_emit_cooperative_length(translator, array->type);
    if (array->type->count)
        return glspv_intern_int(translator->builder, (int32_t)array->type->count);
    if (array->kind != GLSPV_NODE_MEMBER)
        glspv_raise_error(translator->ctx, &node->loc,
                          "SPIR-V can query the length of '%s' only as the last member of a buffer",
                          glspv_get_type_name(translator->ctx, array->type));
    struct glspv_lvalue block = glspv_translate_lvalue(translator, array->operands->base);
    glspv_id pointer = block.type->kind == GLSPV_TYPE_REFERENCE
                           ? glspv_load_lvalue(translator, &block)
                           : glspv_emit_lvalue_pointer(translator, block);
    translator->builder->state.relaxed_precision = false;
    enum glspv_scalar size = glspv_get_unsigned_scalar(node->type->scalar);
    if (size == GLSPV_UINT64)
        glspv_require_capability(translator->builder, SpvCapabilityShader64BitIndexingEXT);
    glspv_id length = glspv_emit_pure(translator->builder, SpvOpArrayLength,
                                      glspv_get_numeric_type_id(translator, size, 1),
                                      GLSPV_OPS(pointer, GLSPV_LITERAL(array->member)));
    return glspv_emit_conversion(translator, length, size, node->type->scalar);
}

// `nonuniformEXT(sampler2D(t[i], s[j]))` is `sampler2D(nonuniformEXT(t[i]), nonuniformEXT(s[j]))`.
static glspv_id combine_nonuniform(struct glspv_translator *translator,
                                   const struct glspv_node *node)
{
    struct glspv_operands arguments = {};
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct glspv_lvalue argument = glspv_translate_lvalue(translator, node->children[i]);
        if (glspv_lvalue_contains_descriptors(&argument))
            glspv_mark_nonuniform(translator, &argument);
        glspv_push_operand(translator->builder, &arguments,
                           glspv_load_lvalue(translator, &argument));
    }
    return glspv_construct_value(translator, node, arguments);
}

static glspv_id translate_nonuniform(struct glspv_translator *translator,
                                     const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    if (glspv_is_opaque(node->type) && glspv_get_root_variable(node->operands->operand)) {
        struct glspv_lvalue lvalue = glspv_translate_lvalue(translator, node);
        return glspv_load_lvalue(translator, &lvalue);
    }
    const struct glspv_node *operand = node->operands->operand;
    bool combines = operand->kind == GLSPV_NODE_CONSTRUCT && node->type->kind == GLSPV_TYPE_IMAGE;
    glspv_id value = combines ? combine_nonuniform(translator, operand)
                              : glspv_translate_expression(translator, operand);
    struct glspv_instruction *inst = glspv_get_instruction(builder, value);
    if (combines && inst->decorations & GLSPV_DECORATION_NONUNIFORM)
        return value;
    if (inst->op != SpvOpSampledImage)
        return glspv_emit_nonuniform(builder, SpvOpCopyObject, inst->type, GLSPV_OPS(value));
    glspv_require_capability(builder, SpvCapabilityShaderNonUniform);
    inst->decorations |= GLSPV_DECORATION_NONUNIFORM; // it has a single use, and cannot be copied
    return value;
}

static glspv_id translate_clock(struct glspv_translator *translator, const struct glspv_node *node)
{
    bool device = node->op == GLSPV_OP_CLOCK_DEVICE;
    glspv_require_vulkan_feature(translator, device ? "shaderDeviceClock" : "shaderSubgroupClock");
    glspv_id scope =
        glspv_intern_uint(translator->builder, device ? SpvScopeDevice : SpvScopeSubgroup);
    return glspv_emit_operation(translator, node->op, GLSPV_UINT,
                                glspv_get_logical_type(translator, node->type), GLSPV_OPS(scope));
}

static glspv_id translate_calculation(struct glspv_translator *translator,
                                      const struct glspv_node *node)
{
    if (!(glspv_get_opcode_info(node->op)->traits & GLSPV_OPCODE_OPERATOR) ||
        node->child_count != 2)
        return glspv_emit_calculation(translator, node,
                                      glspv_translate_operands(translator, node, 0));
    glspv_id left = glspv_translate_operator_operand(translator, node->operands->left);
    glspv_id right = glspv_translate_operator_operand(translator, node->operands->right);
    return glspv_emit_calculation(translator, node, GLSPV_OPS(left, right));
}

// GL_NV_compute_shader_derivatives: without a derivative group, derivatives and the computed level
// of detail are zero. glslang's parser doesn't diagnose the KHR extension's missing group.
static glspv_id translate_zero_derivative(struct glspv_translator *translator,
                                          const struct glspv_node *node)
{
    if (!glspv_is_extension_enabled_in_unit(translator->unit, "GL_NV_compute_shader_derivatives"))
        glspv_raise_error(translator->ctx, &node->loc,
                          "derivatives in a %s shader need a 'derivative_group_' layout",
                          glspv_stage_name(translator->unit->stage));
    for (uint32_t i = 0; i < node->child_count; i++)
        if (glspv_has_side_effects(node->children[i]))
            glspv_translate_expression(translator, node->children[i]);
    return glspv_intern_zero(translator->builder, glspv_get_logical_type(translator, node->type));
}

static glspv_expression_handler *const handlers[GLSPV_FAMILY_COUNT] = {
    [GLSPV_FAMILY_CALCULATION] = translate_calculation,
    [GLSPV_FAMILY_LOGICAL] = translate_logical,
    [GLSPV_FAMILY_LENGTH] = translate_length,
    [GLSPV_FAMILY_NONUNIFORM] = translate_nonuniform,
    [GLSPV_FAMILY_TWO_RESULTS] = glspv_translate_two_results,
    [GLSPV_FAMILY_INTEGER_DOT] = glspv_translate_integer_dot,
    [GLSPV_FAMILY_INTERPOLATION] = glspv_translate_interpolation,
    [GLSPV_FAMILY_DEMOTION] = glspv_translate_demotion,
    [GLSPV_FAMILY_MESH_TASKS] = glspv_translate_mesh_tasks,
    [GLSPV_FAMILY_BARRIER] = glspv_translate_barrier,
    [GLSPV_FAMILY_ATOMIC] = glspv_translate_atomic,
    [GLSPV_FAMILY_SAMPLING] = glspv_translate_sampling,
    [GLSPV_FAMILY_IMAGE_QUERY] = glspv_translate_image_query,
    [GLSPV_FAMILY_IMAGE_READ] = glspv_translate_image_read,
    [GLSPV_FAMILY_IMAGE_ACCESS] = glspv_translate_image_access,
    [GLSPV_FAMILY_SUBGROUP] = glspv_translate_subgroup,
    [GLSPV_FAMILY_RAY] = glspv_translate_ray,
    [GLSPV_FAMILY_COOPERATIVE] = glspv_translate_cooperative,
    [GLSPV_FAMILY_TENSOR] = glspv_translate_tensor,
    [GLSPV_FAMILY_IMAGE_PROCESSING] = glspv_translate_image_processing,
    [GLSPV_FAMILY_CLOCK] = translate_clock,
    [GLSPV_FAMILY_PRINTF] = glspv_translate_printf,
    [GLSPV_FAMILY_ABORT] = glspv_translate_abort,
    [GLSPV_FAMILY_INTRINSIC] = glspv_translate_intrinsic,
};

bool glspv_translates_operation(enum glspv_op op)
{
    return glspv_get_opcode_info(op)->family != GLSPV_FAMILY_NONE;
}

glspv_id glspv_translate_operation(struct glspv_translator *translator,
                                   const struct glspv_node *node)
{
    glspv_expression_handler *handler = handlers[glspv_get_opcode_info(node->op)->family];
    if (!handler)
        glspv_raise_error(translator->ctx, &node->loc,
                          "SPIR-V does not support this built-in function; compile with --gl");
    if ((glspv_get_opcode_info(node->op)->traits & GLSPV_OPCODE_DERIVATIVE ||
         node->op == GLSPV_OP_TEXTURE_QUERY_LOD) &&
        !glspv_has_derivatives(translator))
        return translate_zero_derivative(translator, node);
    return handler(translator, node);
}
