// Instructions specified with GL_EXT_spirv_intrinsics, and debugPrintfEXT.
#include "translator/code/code.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

static struct glspv_operands build_call_operands(struct glspv_translator *translator,
                                                 struct glspv_operands head,
                                                 const struct glspv_node *call)
{
    struct glspv_operands operands = {};
    glspv_push_operands(translator->builder, &operands, head);
    for (uint32_t i = 0; i < call->intrinsic->count; i++) {
        enum glspv_operand_form form = call->intrinsic->forms[i];
        if (form == GLSPV_OPERAND_POINTER)
            glspv_push_operand(
                translator->builder, &operands,
                glspv_emit_lvalue_pointer(translator,
                                          glspv_translate_lvalue(translator, call->children[i])));
        else
            glspv_push_intrinsic_operand(translator, &operands, call->children[i], form);
    }
    return operands;
}

// The instruction's semantics are unknown, so it is never removed or moved.
glspv_id glspv_translate_intrinsic(struct glspv_translator *translator,
                                   const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    const struct glspv_intrinsic *call = node->intrinsic;
    glspv_id type = glspv_get_logical_type(translator, node->type);
    translator->has_spirv_instruction = true;
    if (call->set) {
        if (strncmp(call->set, "SPV_", 4) == 0)
            glspv_require_spirv_extension(builder, call->set);
        if (strncmp(call->set, "NonSemantic.", 12) == 0)
            glspv_require_spirv_extension(builder, "SPV_KHR_non_semantic_info");
        struct glspv_operands head =
            GLSPV_OPS(glspv_intern_import(builder, call->set), GLSPV_LITERAL(call->code));
        return glspv_emit_effect(builder, SpvOpExtInst, type,
                                 build_call_operands(translator, head, node));
    }
    struct glspv_operands operands = build_call_operands(translator, GLSPV_NO_OPS, node);
    return glspv_emit_raw(builder, call->code, node->type->kind == GLSPV_TYPE_VOID ? 0 : type,
                          operands);
}

glspv_id glspv_translate_printf(struct glspv_translator *translator, const struct glspv_node *node)
{
    enum { DEBUG_PRINTF = 1 };
    struct glspv_builder *builder = translator->builder;
    struct glspv_operands operands = GLSPV_OPS(
        glspv_intern_import(builder, "NonSemantic.DebugPrintf"), GLSPV_LITERAL(DEBUG_PRINTF));
    glspv_push_operands(builder, &operands, glspv_translate_operands(translator, node, 0));
    glspv_require_spirv_extension(builder, "SPV_KHR_non_semantic_info");
    glspv_emit_effect(builder, SpvOpExtInst, glspv_intern_void_type(builder), operands);
    return 0;
}
