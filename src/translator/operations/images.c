// Loads and stores of storage images and subpass inputs, and queries of any image.
#include "translator/code/code.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

glspv_id glspv_find_image_source(const struct glspv_translator *translator, glspv_id image)
{
    const struct glspv_instruction *inst = glspv_get_instruction(translator->builder, image);
    while (inst->op == SpvOpSampledImage || inst->op == SpvOpImage || inst->op == SpvOpLoad ||
           inst->op == SpvOpCopyObject)
        inst = glspv_get_instruction(translator->builder, inst->operands[0]);
    return inst->id;
}

static bool is_tile_attachment(const struct glspv_translator *translator, glspv_id image)
{
    const struct glspv_instruction *type = glspv_get_instruction(
        translator->builder,
        glspv_get_type_id(translator->builder, glspv_find_image_source(translator, image)));
    return type->op == SpvOpTypePointer &&
           (uint32_t)type->operands[0] == SpvStorageClassTileAttachmentQCOM;
}

glspv_id glspv_translate_image_query(struct glspv_translator *translator,
                                     const struct glspv_node *node)
{
    const struct glspv_node *image_argument = node->children[0];
    struct glspv_builder *builder = translator->builder;
    const struct glspv_image *image = &image_argument->type->image;
    struct glspv_operands operands = glspv_translate_operands(translator, node, 0);
    glspv_id type = glspv_get_logical_type(translator, node->type);
    if (is_tile_attachment(translator, (glspv_id)operands.items[0]))
        glspv_raise_error(translator->ctx, &node->loc,
                          "SPIR-V cannot query a tile attachment ('%s')",
                          glspv_get_type_name(translator->ctx, image_argument->type));
    glspv_require_capability(builder, SpvCapabilityImageQuery);
    builder->state.relaxed_precision = false; // a size is independent of texel precision
    if (node->op == GLSPV_OP_TEXTURE_QUERY_LOD) {
        operands.items[0] = glspv_localize_image(translator, (glspv_id)operands.items[0]);
        return glspv_emit_ordered(builder, SpvOpImageQueryLod, type, operands);
    }
    operands.items[0] = glspv_extract_image(translator, (glspv_id)operands.items[0]);
    if (node->op != GLSPV_OP_TEXTURE_SIZE)
        return glspv_emit_pure(builder,
                               node->op == GLSPV_OP_TEXTURE_LEVELS ? SpvOpImageQueryLevels
                                                                   : SpvOpImageQuerySamples,
                               type, operands);
    bool has_levels = image->kind != GLSPV_IMAGE_STORAGE && glspv_has_mip_levels(image);
    if (has_levels && operands.count == 1)
        glspv_push_operand(builder, &operands, glspv_intern_int(builder, 0));
    return glspv_emit_pure(builder, has_levels ? SpvOpImageQuerySizeLod : SpvOpImageQuerySize, type,
                           operands);
}

// A subpass input is read at an offset of zero from the fragment.
static glspv_id translate_coordinate(struct glspv_translator *translator,
                                     const struct glspv_node *node, uint32_t *next)
{
    const struct glspv_node *image_argument = node->children[0];
    if (image_argument->type->image.kind == GLSPV_IMAGE_SUBPASS)
        return glspv_get_numeric_constant(translator, glspv_get_vector_type(GLSPV_INT, 2), 0);
    return glspv_translate_expression(translator, node->children[(*next)++]);
}

glspv_id glspv_translate_image_read(struct glspv_translator *translator,
                                    const struct glspv_node *node)
{
    const struct glspv_node *image_argument = node->children[0];
    uint32_t next = 1;
    struct glspv_operands operands =
        GLSPV_OPS(glspv_translate_expression(translator, image_argument));
    glspv_push_operand(translator->builder, &operands,
                       translate_coordinate(translator, node, &next));
    glspv_push_operands(translator->builder, &operands,
                        glspv_translate_operands(translator, node, next));
    operands.items[0] = glspv_extract_image(translator, (glspv_id)operands.items[0]);
    return glspv_emit_operation(translator, node->op, GLSPV_FLOAT,
                                glspv_get_logical_type(translator, node->type), operands);
}

static void push_access_operands(struct glspv_translator *translator,
                                 struct glspv_operands *operands, const struct glspv_lvalue *image,
                                 enum glspv_access access, glspv_id sample, glspv_id lod)
{
    glspv_id scope = 0;
    uint32_t mask = glspv_get_texel_access_mask(translator, image->flags, access, &scope) |
                    (lod ? SpvImageOperandsLodMask : 0) | (sample ? SpvImageOperandsSampleMask : 0);
    if (image->flags & GLSPV_NONTEMPORAL &&
        translator->builder->version >= GLSPV_SPIRV(6)) // it is only a hint
        mask |= SpvImageOperandsNontemporalMask;
    const glspv_operand ordered_operands[] = {mask ? GLSPV_LITERAL(mask) : 0, lod, sample, scope};
    for (size_t i = 0; i < GLSPV_COUNT(ordered_operands); i++)
        if (ordered_operands[i])
            glspv_push_operand(translator->builder, operands, ordered_operands[i]);
    if (lod)
        glspv_require_capability(translator->builder, SpvCapabilityImageReadWriteLodAMD);
    if (image->type->image.kind == GLSPV_IMAGE_STORAGE && !image->type->image.format)
        glspv_require_capability(translator->builder,
                                 access == GLSPV_ACCESS_WRITE
                                     ? SpvCapabilityStorageImageWriteWithoutFormat
                                     : SpvCapabilityStorageImageReadWithoutFormat);
}

// pixelLocalStoreANGLE() clamps to the plane's format, which in a function is that of the argument.
static glspv_id clamp_to_plane_format(struct glspv_translator *translator,
                                      const struct glspv_type *plane, glspv_id texel)
{
    if (plane->scalar == GLSPV_FLOAT || strncmp(plane->image.format, "rgba8", strlen("rgba8")) != 0)
        return texel;
    const struct glspv_type *type = glspv_get_vector_type(plane->scalar, 4);
    bool is_signed = plane->scalar == GLSPV_INT;
    glspv_id min_value = glspv_get_numeric_constant(translator, type, is_signed ? INT8_MIN : 0);
    glspv_id max_value =
        glspv_get_numeric_constant(translator, type, is_signed ? INT8_MAX : UINT8_MAX);
    return glspv_emit_operation(translator, GLSPV_OP_CLAMP, plane->scalar,
                                glspv_get_logical_type(translator, type),
                                GLSPV_OPS(texel, min_value, max_value));
}

// image, [P], [sample], [lod], and then the texel to store or a sparse load's `out` texel.
glspv_id glspv_translate_image_access(struct glspv_translator *translator,
                                      const struct glspv_node *node)
{
    const struct glspv_node *image_argument = node->children[0];
    struct glspv_builder *builder = translator->builder;
    uint32_t next = 1;
    struct glspv_lvalue image = glspv_translate_lvalue(translator, image_argument);
    struct glspv_operands operands = GLSPV_OPS(glspv_load_lvalue(translator, &image));
    glspv_push_operand(builder, &operands, translate_coordinate(translator, node, &next));
    glspv_id sample = image.type->image.multisampled
                          ? glspv_translate_expression(translator, node->children[next++])
                          : 0;
    glspv_id lod = node->flags & GLSPV_TEXTURE_LOD
                       ? glspv_translate_expression(translator, node->children[next++])
                       : 0;
    if (node->op == GLSPV_OP_IMAGE_STORE) {
        glspv_id texel = glspv_translate_expression(translator, node->children[next]);
        if (glspv_is_pixel_local(image.type))
            texel = clamp_to_plane_format(translator, image.type, texel);
        glspv_push_operand(builder, &operands, texel);
        push_access_operands(translator, &operands, &image, GLSPV_ACCESS_WRITE, sample, lod);
        glspv_id guard = glspv_get_write_guard(translator);
        glspv_begin_guard(builder, guard);
        return glspv_end_guard(builder, guard,
                               glspv_emit_effect(builder, SpvOpImageWrite, 0, operands));
    }
    push_access_operands(translator, &operands, &image, GLSPV_ACCESS_READ, sample, lod);
    glspv_id type = glspv_get_numeric_type_id(translator, image.type->scalar, 4);
    if (node->flags & GLSPV_TEXTURE_SPARSE) {
        struct glspv_lvalue texel = glspv_translate_lvalue(translator, node->children[next]);
        type = glspv_get_pair_type(translator, glspv_get_numeric_type_id(translator, GLSPV_INT, 1),
                                   type);
        return glspv_unpack_sparse_result(
            translator, glspv_emit_ordered(builder, SpvOpImageSparseRead, type, operands), &texel);
    }
    return image.flags & GLSPV_VOLATILE
               ? glspv_emit_effect(builder, SpvOpImageRead, type, operands)
               : glspv_emit_ordered(builder, SpvOpImageRead, type, operands);
}
