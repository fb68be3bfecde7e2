// The types of cooperative matrices in their NV and KHR forms, of long and cooperative vectors, and
// of tensors, their layouts and their views.
#include "translator/interface/interface.h"
#include "translator/types/types.h"

// A KHR type has a fourth parameter, its use.
bool glspv_is_khr_matrix(const struct glspv_type *type)
{
    return type->count == 4;
}

// VUID-StandaloneSpirv-Scope-12243. The workgroup scope also requires a LocalSize execution mode.
static void check_matrix_scope(struct glspv_translator *translator, const struct glspv_type *type)
{
    const struct glspv_node *scope = type->parameters[GLSPV_SCOPE];
    if (scope->kind != GLSPV_NODE_CONSTANT || *scope->scalars == SpvScopeSubgroup)
        return;
    if (*scope->scalars != SpvScopeWorkgroup)
        glspv_raise_error(
            translator->ctx, translator->builder->state.loc,
            "cooperative matrix scope %u must be gl_ScopeSubgroup or gl_ScopeWorkgroup",
            (uint32_t)*scope->scalars);
    if (glspv_get_stage_group(translator) != GLSPV_STAGES_WORKGROUP ||
        translator->unit->tile_rate[0])
        glspv_raise_error(
            translator->ctx, translator->builder->state.loc,
            "a cooperative matrix with gl_ScopeWorkgroup requires a workgroup size, which "
            "this %s shader does not have",
            glspv_stage_name(translator->unit->stage));
}

static uint32_t require_matrix(struct glspv_translator *translator, const struct glspv_type *type)
{
    check_matrix_scope(translator, type);
    if (!glspv_is_khr_matrix(type)) {
        glspv_require_capability(translator->builder, SpvCapabilityCooperativeMatrixNV);
        return SpvOpTypeCooperativeMatrixNV;
    }
    glspv_require_capability(translator->builder, SpvCapabilityCooperativeMatrixKHR);
    if (glspv_is_small_float(type->scalar))
        glspv_require_capability(translator->builder,
                                 type->scalar == GLSPV_BFLOAT16
                                     ? SpvCapabilityBFloat16CooperativeMatrixKHR
                                     : SpvCapabilityFloat8CooperativeMatrixEXT);
    const struct glspv_node *scope = type->parameters[GLSPV_SCOPE];
    bool known = scope->kind == GLSPV_NODE_CONSTANT;
    if (known && *scope->scalars != SpvScopeWorkgroup)
        return SpvOpTypeCooperativeMatrixKHR;
    if (known)
        glspv_require_vulkan_feature(translator, "cooperativeMatrixWorkgroupScope");
    // A matrix type with workgroup scope must follow the workgroup size constants.
    if (glspv_get_stage_group(translator) == GLSPV_STAGES_WORKGROUP)
        glspv_get_workgroup_size(translator);
    return SpvOpTypeCooperativeMatrixKHR;
}

static bool may_be_accumulator(const struct glspv_type *matrix)
{
    const struct glspv_node *use = matrix->parameters[GLSPV_USE];
    return use->kind != GLSPV_NODE_CONSTANT || *use->scalars == GLSPV_USE_ACCUMULATOR;
}

glspv_id glspv_get_parameterized_type_id(struct glspv_translator *translator,
                                         const struct glspv_type *type)
{
    static const struct {
        uint16_t op, capability;
    } kinds[GLSPV_TYPE_KIND_COUNT] = {
        [GLSPV_TYPE_TENSOR] = {SpvOpTypeTensorARM, SpvCapabilityTensorsARM},
        [GLSPV_TYPE_TENSOR_LAYOUT] = {SpvOpTypeTensorLayoutNV, SpvCapabilityTensorAddressingNV},
        [GLSPV_TYPE_TENSOR_VIEW] = {SpvOpTypeTensorViewNV, SpvCapabilityTensorAddressingNV},
        [GLSPV_TYPE_VECTOR_MATRIX] = {SpvOpTypeCooperativeVectorMatrixEXT,
                                      SpvCapabilityCooperativeVectorEXT},
    };
    struct glspv_operands operands = {};
    if (type->element)
        glspv_push_operand(translator->builder, &operands,
                           glspv_get_logical_type(translator, type->element));
    for (uint32_t i = 0; i < type->count; i++)
        glspv_push_operand(translator->builder, &operands,
                           glspv_translate_constant_expression(translator, type->parameters[i]));
    glspv_require_capability(translator->builder, kinds[type->kind].capability);
    if (type->kind == GLSPV_TYPE_VECTOR_MATRIX && may_be_accumulator(type))
        glspv_require_capability(translator->builder, SpvCapabilityCooperativeVectorTrainingEXT);
    return glspv_intern_global(translator->builder,
                               kinds[type->kind].op ? kinds[type->kind].op
                                                    : require_matrix(translator, type),
                               0, operands);
}

// Long and cooperative vectors are one SPIR-V type, so converting between them needs no
// instruction.
glspv_id glspv_get_long_vector_type_id(struct glspv_translator *translator,
                                       const struct glspv_type *type, glspv_id component)
{
    glspv_id length = type->length ? glspv_translate_constant_expression(translator, type->length)
                                   : glspv_intern_uint(translator->builder, type->count);
    glspv_require_capability(translator->builder, type->cooperative
                                                      ? SpvCapabilityCooperativeVectorNV
                                                      : SpvCapabilityLongVectorEXT);
    return glspv_intern_global(translator->builder, SpvOpTypeVectorIdEXT, 0,
                               GLSPV_OPS(component, length));
}

void glspv_require_matrix_conversions(struct glspv_translator *translator, bool ext)
{
    glspv_require_capability(translator->builder,
                             ext ? SpvCapabilityCooperativeMatrixConversionsEXT
                                 : SpvCapabilityCooperativeMatrixConversionsNV);
}

// The length can be a specialization constant, and so size an array. Mesa cannot specialize it, so
// that form is used only where a constant is required.
glspv_id glspv_emit_cooperative_length(struct glspv_translator *translator,
                                       const struct glspv_type *type)
{
    uint32_t op = glspv_is_khr_matrix(type) ? SpvOpCooperativeMatrixLengthKHR
                                            : SpvOpCooperativeMatrixLengthNV;
    glspv_id matrix = glspv_get_logical_type(translator, type);
    glspv_id word = glspv_get_numeric_type_id(translator, GLSPV_UINT, 1);
    glspv_id length = translator->builder->state.requires_constant
                          ? glspv_intern_global(translator->builder, SpvOpSpecConstantOp, word,
                                                GLSPV_OPS(GLSPV_LITERAL(op), matrix))
                          : glspv_emit_pure(translator->builder, op, word, GLSPV_OPS(matrix));
    return glspv_emit_conversion(translator, length, GLSPV_UINT, GLSPV_INT);
}
