// Storage buffers and images that lack `readonly` or `writeonly`.
//
// Vulkan requires some features unless such a variable is NonWritable or NonReadable, regardless of
// how the code accesses it. If the device lacks the feature and no code needs it, the decoration is
// inferred. Otherwise the interface is unchanged, and the feature is required.
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"

const char *glspv_get_store_feature(const struct glspv_translator *translator)
{
    if (translator->unit->stage == GLSPV_STAGE_FRAGMENT)
        return "fragmentStoresAndAtomics"; // VUID-RuntimeSpirv-NonWritable-06340
    return glspv_get_stage_group(translator) == GLSPV_STAGES_VERTEX
               ? "vertexPipelineStoresAndAtomics"
               : nullptr;
}

// Returns whether to decorate the variable instead of requiring `feature`. The accesses of a
// spirv_instruction are unknown.
static bool should_infer_decoration(struct glspv_translator *translator, const char *feature,
                                    bool required_by_code)
{
    if (required_by_code) // already required, at the access's source location
        return false;
    if (!glspv_device_has_feature(translator, feature) && !translator->has_spirv_instruction)
        return true;
    glspv_require_vulkan_feature(translator, feature);
    return false;
}

static bool should_infer_non_writable(struct glspv_translator *translator)
{
    const char *feature = glspv_get_store_feature(translator);
    return feature &&
           should_infer_decoration(translator, feature, translator->writes_external_memory);
}

static void infer_buffer_decorations(struct glspv_translator *translator,
                                     const struct glspv_lvalue *buffer)
{
    const struct glspv_type *block = glspv_get_innermost_type(buffer->type);
    glspv_id id = buffer->stored_type;
    while (glspv_get_instruction(translator->builder, id)->op != SpvOpTypeStruct)
        id = glspv_get_constituent_type(translator->builder, id, 0);
    for (uint32_t i = 0; i < block->count; i++)
        if (!((buffer->flags | block->members[i].qualifiers.flags) & GLSPV_READONLY) &&
            should_infer_non_writable(translator))
            glspv_add_decoration(translator->builder, id, (int)i, SpvDecorationNonWritable);
}

// VUID-RuntimeSpirv-apiVersion-07954 and 07955 are about images without a format.
static void infer_image_decorations(struct glspv_translator *translator,
                                    const struct glspv_lvalue *image)
{
    struct glspv_builder *builder = translator->builder;
    bool formatless = !glspv_get_innermost_type(image->type)->image.format &&
                      glspv_target_has_formatless_features(translator);
    bool reads = glspv_has_capability(builder, SpvCapabilityStorageImageReadWithoutFormat);
    bool writes = glspv_has_capability(builder, SpvCapabilityStorageImageWriteWithoutFormat);
    const char *stage_feature = glspv_get_store_feature(translator);
    if (!(image->flags & GLSPV_WRITEONLY) && formatless &&
        should_infer_decoration(translator, "shaderStorageImageReadWithoutFormat", reads))
        glspv_add_decoration(builder, image->base, GLSPV_NO_MEMBER, SpvDecorationNonReadable);
    if (image->flags & GLSPV_READONLY)
        return;
    // An image that is NonWritable because of either feature requires neither.
    bool stage_first = stage_feature && !glspv_device_has_feature(translator, stage_feature);
    if ((stage_first && should_infer_non_writable(translator)) ||
        (formatless &&
         should_infer_decoration(translator, "shaderStorageImageWriteWithoutFormat", writes)) ||
        should_infer_non_writable(translator))
        glspv_add_decoration(builder, image->base, GLSPV_NO_MEMBER, SpvDecorationNonWritable);
}

void glspv_infer_access_decorations(struct glspv_translator *translator)
{
    for (uint32_t i = 0; translator->vulkan && i < translator->unit->globals.count; i++) {
        const struct glspv_variable *variable = translator->unit->globals.items[i];
        const struct glspv_lvalue *lvalue = translator->variable_infos[variable->index].lvalue;
        const struct glspv_type *type = glspv_get_innermost_type(variable->type);
        if (!lvalue || lvalue->heap || !glspv_lvalue_contains_descriptors(lvalue) ||
            !glspv_get_instruction(translator->builder, lvalue->base)->is_live)
            continue;
        translator->builder->state.loc =
            variable->loc.file ? &variable->loc : &translator->unit->entry->loc;
        if (variable->qualifiers.storage == GLSPV_STORAGE_BUFFER)
            infer_buffer_decorations(translator, lvalue);
        else if (type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_STORAGE)
            infer_image_decorations(translator, lvalue);
    }
}
