// Vulkan's requirements for dynamic indexing of descriptor arrays.
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"

enum {
    OTHER,
    UNIFORM_BUFFER,
    STORAGE_BUFFER,
    SAMPLED,
    STORAGE_IMAGE,
    UNIFORM_TEXELS,
    STORAGE_TEXELS,
    ATTACHMENT,
    TENSOR
};

// clang-format off
#define CORE(name) {0, SpvCapability##name##ArrayNonUniformIndexing, "shader" #name "ArrayDynamicIndexing"}
#define EXTENDED(name) {SpvCapability##name##ArrayDynamicIndexing, SpvCapability##name##ArrayNonUniformIndexing, nullptr}
// clang-format on

static const struct indexing_info {
    uint16_t dynamic, nonuniform; // capabilities
    const char *dynamic_feature;  // used where glslc, and so glspv, declares no capability
} indexing_table[] = {
    [UNIFORM_BUFFER] = CORE(UniformBuffer),
    [STORAGE_BUFFER] = CORE(StorageBuffer),
    [SAMPLED] = CORE(SampledImage),
    [STORAGE_IMAGE] = CORE(StorageImage),
    [UNIFORM_TEXELS] = EXTENDED(UniformTexelBuffer),
    [STORAGE_TEXELS] = EXTENDED(StorageTexelBuffer),
    [ATTACHMENT] = EXTENDED(InputAttachment),
    [TENSOR] = {SpvCapabilityStorageTensorArrayDynamicIndexingARM,
                SpvCapabilityStorageTensorArrayNonUniformIndexingARM, nullptr},
};

static int get_descriptor_kind(const struct glspv_lvalue *lvalue)
{
    const struct glspv_type *type = glspv_get_innermost_type(lvalue->type);
    if (type->heap_buffer)
        return type->heap_buffer == GLSPV_STORAGE_UNIFORM ? UNIFORM_BUFFER : STORAGE_BUFFER;
    if (type->block)
        return lvalue->constant ? UNIFORM_BUFFER : STORAGE_BUFFER;
    if (type->kind != GLSPV_TYPE_IMAGE)
        return type->kind == GLSPV_TYPE_SAMPLER  ? SAMPLED
               : type->kind == GLSPV_TYPE_TENSOR ? TENSOR
                                                 : OTHER;
    if (type->image.kind == GLSPV_IMAGE_SUBPASS)
        return ATTACHMENT;
    if (type->image.kind == GLSPV_IMAGE_STORAGE)
        return type->image.dim == GLSPV_DIM_BUFFER ? STORAGE_TEXELS : STORAGE_IMAGE;
    return type->image.dim == GLSPV_DIM_BUFFER ? UNIFORM_TEXELS : SAMPLED;
}

bool glspv_lvalue_contains_descriptors(const struct glspv_lvalue *lvalue)
{
    if (lvalue->kind != GLSPV_LVALUE_MEMORY)
        return false;
    if (lvalue->heap)
        return glspv_type_contains_opaque(lvalue->type);
    if (glspv_get_innermost_type(lvalue->type)->block)
        return lvalue->storage == SpvStorageClassUniform ||
               lvalue->storage == SpvStorageClassStorageBuffer;
    return (lvalue->storage == SpvStorageClassUniformConstant ||
            lvalue->storage == SpvStorageClassTileAttachmentQCOM) &&
           glspv_is_opaque(lvalue->type);
}

void glspv_mark_nonuniform(struct glspv_translator *translator, struct glspv_lvalue *lvalue)
{
    lvalue->flags |= GLSPV_NONUNIFORM;
    // may be an array element
    bool is_parameter =
        glspv_get_instruction(translator->builder, lvalue->base)->op == SpvOpFunctionParameter;
    if (lvalue->path || lvalue->type->kind == GLSPV_TYPE_ARRAY || is_parameter)
        glspv_require_capability(translator->builder,
                                 indexing_table[get_descriptor_kind(lvalue)].nonuniform);
}

// GL_EXT_nonuniform_qualifier: the qualifier propagates from any operand to the result, except
// through calls of user functions and through broadcasts, whose result is uniform.
static bool is_nonuniform(const struct glspv_node *node)
{
    if (node->op == GLSPV_OP_NONUNIFORM)
        return true;
    if (node->kind == GLSPV_NODE_VARIABLE)
        return node->variable->qualifiers.flags & GLSPV_NONUNIFORM;
    if (node->kind == GLSPV_NODE_CALL || node->op == GLSPV_OP_SUBGROUP_BROADCAST ||
        node->op == GLSPV_OP_SUBGROUP_BROADCAST_FIRST || node->op == GLSPV_OP_READ_FIRST_INVOCATION)
        return false;
    for (uint32_t i = node->kind == GLSPV_NODE_COMMA ? node->child_count - 1 : 0;
         i < node->child_count; i++)
        if (is_nonuniform(node->children[i]))
            return true;
    return false;
}

void glspv_require_descriptor_indexing(struct glspv_translator *translator,
                                       struct glspv_lvalue *lvalue, const struct glspv_node *index)
{
    const struct indexing_info *info = &indexing_table[get_descriptor_kind(lvalue)];
    if (is_nonuniform(index)) {
        glspv_mark_nonuniform(translator, lvalue);
    } else if (index->kind != GLSPV_NODE_CONSTANT && !(index->flags & GLSPV_NODE_SPECIALIZED)) {
        glspv_require_capability(translator->builder, info->dynamic);
        if (info->dynamic_feature)
            glspv_require_vulkan_feature(translator, info->dynamic_feature);
    }
}
