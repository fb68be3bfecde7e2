// abortEXT(). Its message is a struct in the scalar layout: the text as UTF-8, padded with zeros to
// whole words, and then the other arguments.
#include "translator/code/code.h"
#include "translator/instrumentation/hooks.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

#include <string.h>

static glspv_id declare_text_type(struct glspv_translator *translator, uint32_t size)
{
    glspv_id byte = glspv_get_numeric_type_id(translator, GLSPV_INT8, 1);
    glspv_id type =
        glspv_add_spirv_global(translator->builder, SpvOpTypeArray, 0,
                               GLSPV_OPS(byte, glspv_intern_uint(translator->builder, size)));
    glspv_add_decoration(translator->builder, type, GLSPV_NO_MEMBER, SpvDecorationUTFEncodedKHR);
    return type;
}

// Declares the struct that has the members of the message with an explicit layout.
static glspv_id declare_message_type(struct glspv_translator *translator,
                                     const struct glspv_node *node, uint32_t text_size)
{
    const struct glspv_layout layout = {.packing = GLSPV_PACKING_SCALAR};
    struct glspv_builder *builder = translator->builder;
    struct glspv_operands types = {};
    glspv_id text = declare_text_type(translator, text_size);
    glspv_add_literal_decoration(builder, text, GLSPV_NO_MEMBER, SpvDecorationArrayStride, 1);
    glspv_push_operand(builder, &types, text);
    for (uint32_t i = 1; i < node->child_count; i++)
        glspv_push_operand(
            builder, &types,
            glspv_get_explicit_layout_type(translator, node->children[i]->type, layout));
    glspv_id message = glspv_add_spirv_global(builder, SpvOpTypeStruct, 0, types);
    glspv_add_literal_decoration(builder, message, 0, SpvDecorationOffset, 0);
    uint64_t offset = text_size;
    for (uint32_t i = 1; i < node->child_count; i++) {
        const struct glspv_type *type = node->children[i]->type;
        struct glspv_extent extent = glspv_compute_extent(type, layout);
        offset = (offset + extent.alignment - 1) / extent.alignment * extent.alignment;
        if (offset > UINT32_MAX)
            glspv_raise_error(translator->ctx, &node->loc,
                              "offset %llu in the message exceeds the SPIR-V limit of 4 GiB",
                              (unsigned long long)offset);
        glspv_add_literal_decoration(builder, message, (int)i, SpvDecorationOffset,
                                     (uint32_t)offset);
        glspv_decorate_matrix_layout(translator, message, (int)i, type, layout);
        offset += extent.size;
    }
    return message;
}

glspv_id glspv_translate_abort(struct glspv_translator *translator, const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    const char *text = node->child_count ? node->children[0]->string : "";
    struct glspv_operands words = {}, values = {}, types = {};
    glspv_check_spirv_limit(builder, node->child_count, 16383, "members in a struct or block");
    glspv_require_capability(builder, SpvCapabilityConstantDataKHR);
    glspv_push_string(builder, &words, text, strlen(text));
    uint32_t size = words.count * (uint32_t)sizeof(uint32_t);
    glspv_push_operand(builder, &values,
                       glspv_add_spirv_global(builder, SpvOpConstantDataKHR,
                                              declare_text_type(translator, size), words));
    for (uint32_t i = 1; i < node->child_count; i++) {
        glspv_id value = glspv_translate_expression(translator, node->children[i]);
        const struct glspv_type *type = node->children[i]->type;
        // A bool has no memory layout.
        bool is_bool = glspv_is_scalar_or_vector(type) && type->scalar == GLSPV_BOOL;
        glspv_push_operand(
            builder, &values,
            is_bool ? glspv_emit_conversion(translator, value, GLSPV_BOOL, GLSPV_UINT) : value);
    }
    for (uint32_t i = 0; i < values.count; i++)
        glspv_push_operand(builder, &types, glspv_get_type_id(builder, values.items[i]));
    glspv_id logical_type = glspv_add_spirv_global(builder, SpvOpTypeStruct, 0, types);
    glspv_id layout = declare_message_type(translator, node, size);

    glspv_id guard = glspv_is_not_discarded(translator);
    glspv_begin_guard(builder, guard);
    if (translator->checks)
        glspv_instrument_exit(translator);
    glspv_id message = glspv_emit_ordered(builder, SpvOpCompositeConstruct, logical_type, values);
    glspv_emit_operation(translator, node->op, GLSPV_UINT, glspv_intern_void_type(builder),
                         GLSPV_OPS(layout, message));
    return glspv_end_guard(builder, guard, 0);
}
