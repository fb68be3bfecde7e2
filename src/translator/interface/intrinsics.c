// Decorations, execution modes and requirements specified with GL_EXT_spirv_intrinsics.
#include "translator/interface/interface.h"

bool glspv_is_descriptor_operand(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_VARIABLE &&
           (node->variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM ||
            node->variable->qualifiers.storage == GLSPV_STORAGE_BUFFER);
}

void glspv_push_intrinsic_operand(struct glspv_translator *translator,
                                  struct glspv_operands *operands, const struct glspv_node *node,
                                  enum glspv_operand_form form)
{
    assert(form == GLSPV_OPERAND_VALUE || form == GLSPV_OPERAND_LITERAL);
    if (form == GLSPV_OPERAND_VALUE)
        glspv_push_operand(translator->builder, operands, translator->evaluate(translator, node));
    else if (node->kind == GLSPV_NODE_STRING)
        glspv_push_string(translator->builder, operands, node->string, strlen(node->string));
    else
        glspv_push_operand(translator->builder, operands,
                           GLSPV_LITERAL(glspv_evaluate_constant_word(translator, node)));
}

static struct glspv_operands build_intrinsic_operands(struct glspv_translator *translator,
                                                      struct glspv_operands head,
                                                      const struct glspv_intrinsic *intrinsic)
{
    struct glspv_operands operands = {};
    glspv_push_operands(translator->builder, &operands, head);
    for (uint32_t i = 0; i < intrinsic->count; i++) {
        const struct glspv_node *node = intrinsic->operands[i];
        if (glspv_is_descriptor_operand(node))
            glspv_push_operand(translator->builder, &operands,
                               translator->variable_infos[node->variable->index].descriptor_id);
        else
            glspv_push_intrinsic_operand(translator, &operands, node, intrinsic->forms[i]);
    }
    return operands;
}

static bool has_id_operands(const struct glspv_intrinsic *intrinsic)
{
    return intrinsic->count && intrinsic->forms[0] == GLSPV_OPERAND_VALUE;
}

void glspv_decorate_intrinsics(struct glspv_translator *translator, glspv_id id, int member,
                               const struct glspv_intrinsic *list)
{
    for (; list; list = list->next) {
        bool is_whole_object = member == GLSPV_NO_MEMBER;
        uint32_t op = is_whole_object ? SpvOpDecorate : SpvOpMemberDecorate;
        if (has_id_operands(list) && !is_whole_object)
            glspv_raise_error(translator->ctx, translator->builder->state.loc,
                              "SPIR-V cannot apply decoration %u with id operands to a member",
                              list->code);
        if (has_id_operands(list))
            op = SpvOpDecorateId;
        else if (list->count && list->operands[0]->kind == GLSPV_NODE_STRING)
            op = is_whole_object ? SpvOpDecorateString : SpvOpMemberDecorateString;
        struct glspv_operands head =
            is_whole_object ? GLSPV_OPS(id, GLSPV_LITERAL(list->code))
                            : GLSPV_OPS(id, GLSPV_LITERAL(member), GLSPV_LITERAL(list->code));
        glspv_add_annotation(translator->builder, op,
                             build_intrinsic_operands(translator, head, list));
    }
}

void glspv_emit_intrinsic_modes(struct glspv_translator *translator, glspv_id entry)
{
    const struct glspv_unit *unit = translator->unit;
    for (uint32_t i = 0; i < unit->intrinsic_extensions.count; i++)
        glspv_require_spirv_extension(translator->builder, unit->intrinsic_extensions.items[i]);
    for (const struct glspv_intrinsic *item = unit->intrinsic_capabilities; item; item = item->next)
        glspv_require_capability(translator->builder, item->code);
    for (const struct glspv_intrinsic *mode = unit->intrinsic_modes; mode; mode = mode->next)
        glspv_add_to_section(translator->builder, GLSPV_SECTION_MODES,
                             has_id_operands(mode) ? SpvOpExecutionModeId : SpvOpExecutionMode,
                             build_intrinsic_operands(
                                 translator, GLSPV_OPS(entry, GLSPV_LITERAL(mode->code)), mode));
}
