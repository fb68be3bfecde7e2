// The weighted sampling, box filters and block matching of GL_QCOM_image_processing and
// GL_QCOM_image_processing2. A weight or block-match texture is decorated as such, and cannot be
// used for other operations.
#include "translator/code/code.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

static const struct glspv_instruction *get_base_variable(const struct glspv_translator *translator,
                                                         glspv_id pointer)
{
    const struct glspv_instruction *inst = glspv_get_instruction(translator->builder, pointer);
    return inst->op == SpvOpAccessChain
               ? glspv_get_instruction(translator->builder, inst->operands[0])
               : inst;
}

static void decorate_once(struct glspv_translator *translator, glspv_id id, uint32_t decoration)
{
    glspv_id *done = glspv_get_memo_slot(translator, GLSPV_MEMO_DECORATION, id, decoration);
    if (!*done)
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER, decoration);
    *done = id;
}

// The extensions decorate the variable. For an array element, the validator checks the access chain
// instead, which is what glslc decorates.
static void decorate_source(struct glspv_translator *translator, glspv_id value,
                            uint32_t decoration)
{
    glspv_id pointer = glspv_find_image_source(translator, value);
    const struct glspv_instruction *variable = get_base_variable(translator, pointer);
    if (variable->op != SpvOpVariable)
        glspv_raise_error(
            translator->ctx, translator->builder->state.loc,
            "this texture must be a uniform with a binding, not a parameter or in a heap");
    decorate_once(translator, variable->id, decoration);
    decorate_once(translator, pointer, decoration);
}

static void decorate_block(struct glspv_translator *translator, enum glspv_op op, glspv_id image)
{
    const struct glspv_instruction *inst = glspv_get_instruction(translator->builder, image);
    glspv_require_capability(translator->builder, SpvCapabilityTextureBlockMatchQCOM);
    decorate_source(translator, image, SpvDecorationBlockMatchTextureQCOM);
    if (op == GLSPV_OP_BLOCK_MATCH_WINDOW_SAD || op == GLSPV_OP_BLOCK_MATCH_WINDOW_SSD)
        decorate_source(translator,
                        inst->op == SpvOpSampledImage ? (glspv_id)inst->operands[1] : image,
                        SpvDecorationBlockMatchSamplerQCOM);
}

glspv_id glspv_translate_image_processing(struct glspv_translator *translator,
                                          const struct glspv_node *node)
{
    struct glspv_operands operands = glspv_translate_operands(translator, node, 0);
    bool matches = node->op != GLSPV_OP_SAMPLE_WEIGHTED && node->op != GLSPV_OP_BOX_FILTER;
    for (uint32_t i = 0; i < operands.count; i++) {
        if (node->children[i]->type->kind != GLSPV_TYPE_IMAGE)
            continue;
        glspv_id image = glspv_localize_image(translator, (glspv_id)operands.items[i]);
        operands.items[i] = image;
        if (matches)
            decorate_block(translator, node->op, image);
        else if (i > 0)
            decorate_source(translator, image, SpvDecorationWeightTextureQCOM);
    }
    return glspv_emit_operation(translator, node->op, GLSPV_FLOAT,
                                glspv_get_logical_type(translator, node->type), operands);
}

// Returns whether `op` reads its first operand as an ordinary image.
static bool is_ordinary_image_read(uint32_t op)
{
    return (op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageQuerySamples) ||
           (op >= SpvOpImageSparseSampleImplicitLod && op <= SpvOpImageSparseDrefGather) ||
           op == SpvOpImageSampleFootprintNV || op == SpvOpImageGatherQCOM ||
           op == SpvOpImageSampleWeightedQCOM || op == SpvOpImageBoxFilterQCOM;
}

static bool is_reserved(struct glspv_translator *translator, glspv_id value)
{
    glspv_id variable =
        get_base_variable(translator, glspv_find_image_source(translator, value))->id;
    return *glspv_get_memo_slot(translator, GLSPV_MEMO_DECORATION, variable,
                                SpvDecorationWeightTextureQCOM) ||
           *glspv_get_memo_slot(translator, GLSPV_MEMO_DECORATION, variable,
                                SpvDecorationBlockMatchTextureQCOM) ||
           *glspv_get_memo_slot(translator, GLSPV_MEMO_DECORATION, variable,
                                SpvDecorationBlockMatchSamplerQCOM);
}

void glspv_check_processed_textures(struct glspv_translator *translator)
{
    const struct glspv_builder *builder = translator->builder;
    if (!glspv_has_capability(builder, SpvCapabilityTextureSampleWeightedQCOM) &&
        !glspv_has_capability(builder, SpvCapabilityTextureBlockMatchQCOM))
        return;
    for (uint32_t id = 1; id < builder->instructions.count; id++) {
        const struct glspv_instruction *inst = glspv_get_instruction(builder, id);
        if (!inst->is_live || !is_ordinary_image_read(inst->op))
            continue;
        const struct glspv_instruction *image = glspv_get_instruction(builder, inst->operands[0]);
        if (is_reserved(translator, image->id) ||
            (image->op == SpvOpSampledImage &&
             is_reserved(translator, (glspv_id)image->operands[1])))
            glspv_raise_error(translator->ctx, inst->loc,
                              "a texture or sampler that is used for weights or block matching "
                              "cannot be used by other image operations");
    }
}
