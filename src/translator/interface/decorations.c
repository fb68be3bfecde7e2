// Translates the qualifiers of variables and block members to decorations.
#include "translator/interface/interface.h"

static const struct {
    uint32_t flag;
    uint16_t decoration, capability;
} interface_flags[] = {
    {GLSPV_INVARIANT, SpvDecorationInvariant, 0},
    {GLSPV_FLAT, SpvDecorationFlat, 0},
    {GLSPV_NOPERSPECTIVE, SpvDecorationNoPerspective, 0},
    {GLSPV_CENTROID, SpvDecorationCentroid, 0},
    {GLSPV_SAMPLE, SpvDecorationSample, SpvCapabilitySampleRateShading},
    {GLSPV_PATCH, SpvDecorationPatch, 0},
    {GLSPV_EXPLICIT_INTERPOLATION, SpvDecorationExplicitInterpAMD, 0},
    {GLSPV_PER_VERTEX, SpvDecorationPerVertexKHR, SpvCapabilityFragmentBarycentricKHR},
    {GLSPV_PER_PRIMITIVE, SpvDecorationPerPrimitiveEXT, 0},
    {GLSPV_PER_VIEW, SpvDecorationPerViewNV, 0},
    {GLSPV_PER_TASK, SpvDecorationPerTaskNV, 0},
    {GLSPV_PASSTHROUGH, SpvDecorationPassthroughNV, SpvCapabilityGeometryShaderPassthroughNV},
    {GLSPV_VIEWPORT_RELATIVE, SpvDecorationViewportRelativeNV, SpvCapabilityShaderViewportMaskNV},
};

// In `flat in Block {...} b` Flat decorates each member, as most qualifiers of a block do. These
// decorate the variable instead. `patch` decorates both.
enum { VARIABLE_FLAGS = GLSPV_PER_VERTEX | GLSPV_PASSTHROUGH };

static bool is_io(const struct glspv_qualifiers *qualifiers)
{
    return qualifiers->storage == GLSPV_STORAGE_INPUT ||
           qualifiers->storage == GLSPV_STORAGE_OUTPUT;
}

bool glspv_is_relaxed_precision(enum glspv_precision precision, const struct glspv_type *type)
{
    if (precision != GLSPV_PRECISION_LOW && precision != GLSPV_PRECISION_MEDIUM)
        return false;
    type = glspv_get_innermost_type(type);
    if (!glspv_is_numeric(type))
        return type->kind == GLSPV_TYPE_IMAGE || type->kind == GLSPV_TYPE_SAMPLER;
    return type->scalar != GLSPV_BOOL && glspv_get_scalar_bit_width(type->scalar) == 32;
}

static void decorate_if_set(struct glspv_translator *translator, glspv_id id, int member,
                            uint32_t decoration, int32_t number)
{
    if (number != GLSPV_UNSET)
        glspv_add_literal_decoration(translator->builder, id, member, decoration, (uint32_t)number);
}

static bool points_to_nested_array(const struct glspv_builder *builder, glspv_id id)
{
    const struct glspv_instruction *pointer =
        glspv_get_instruction(builder, glspv_get_type_id(builder, id));
    if (pointer->op != SpvOpTypePointer)
        return false;
    const struct glspv_instruction *outer = glspv_get_instruction(builder, pointer->operands[1]);
    return (outer->op == SpvOpTypeArray || outer->op == SpvOpTypeRuntimeArray) &&
           glspv_get_opcode(builder, outer->operands[0]) == SpvOpTypeArray;
}

// Under the Vulkan memory model, coherent and volatile are flags of each access instead.
void glspv_decorate_memory(struct glspv_translator *translator, glspv_id id, int member,
                           uint32_t flags)
{
    if (!translator->memory_model && flags & (GLSPV_ANY_COHERENT | GLSPV_VOLATILE))
        glspv_add_decoration(translator->builder, id, member, SpvDecorationCoherent);
    if (!translator->memory_model && flags & GLSPV_VOLATILE)
        glspv_add_decoration(translator->builder, id, member, SpvDecorationVolatile);
    if (flags & GLSPV_RESTRICT)
        glspv_add_decoration(translator->builder, id, member, SpvDecorationRestrict);
    // spirv-val rejects these two on OpenGL's arrays of arrays of images.
    if (member == GLSPV_NO_MEMBER && points_to_nested_array(translator->builder, id))
        return;
    if (flags & GLSPV_READONLY)
        glspv_add_decoration(translator->builder, id, member, SpvDecorationNonWritable);
    if (flags & GLSPV_WRITEONLY)
        glspv_add_decoration(translator->builder, id, member, SpvDecorationNonReadable);
}

static void decorate_flags(struct glspv_translator *translator, glspv_id id, int member,
                           uint32_t flags)
{
    for (size_t i = 0;
         flags & ~(uint32_t)(GLSPV_IN | GLSPV_OUT) && i < GLSPV_COUNT(interface_flags); i++) {
        if (flags & interface_flags[i].flag) {
            glspv_add_decoration(translator->builder, id, member, interface_flags[i].decoration);
            glspv_require_capability(translator->builder, interface_flags[i].capability);
        }
    }
    if (flags & GLSPV_EXPLICIT_INTERPOLATION)
        glspv_require_spirv_extension(translator->builder,
                                      "SPV_AMD_shader_explicit_vertex_parameter");
    if (flags & GLSPV_PER_PRIMITIVE)
        glspv_require_capability(translator->builder, glspv_is_extension_enabled_in_unit(
                                                          translator->unit, "GL_NV_mesh_shader")
                                                          ? SpvCapabilityMeshShadingNV
                                                          : SpvCapabilityMeshShadingEXT);
}

static void decorate_io(struct glspv_translator *translator, glspv_id id, int member,
                        const struct glspv_qualifiers *qualifiers, uint32_t flags)
{
    if (qualifiers->builtin)
        glspv_decorate_builtin(translator, id, member, qualifiers->builtin);
    else
        decorate_if_set(translator, id, member, SpvDecorationLocation, qualifiers->location);
    decorate_if_set(translator, id, member, SpvDecorationComponent, qualifiers->component);
    decorate_if_set(translator, id, member, SpvDecorationOffset, qualifiers->xfb_offset);
    decorate_if_set(translator, id, member, SpvDecorationSecondaryViewportRelativeNV,
                    qualifiers->secondary_view_offset);
    if (qualifiers->secondary_view_offset != GLSPV_UNSET)
        glspv_require_capability(translator->builder, SpvCapabilityShaderStereoViewNV);
    decorate_flags(translator, id, member, flags);
}

void glspv_decorate_member(struct glspv_translator *translator, glspv_id id, int index,
                           const struct glspv_member *member, const struct glspv_qualifiers *block)
{
    const struct glspv_qualifiers *qualifiers = &member->qualifiers;
    if (glspv_is_relaxed_precision(qualifiers->precision, member->type))
        glspv_add_decoration(translator->builder, id, index, SpvDecorationRelaxedPrecision);
    if (!block)
        return;
    uint32_t flags = qualifiers->flags | (block->flags & ~(uint32_t)VARIABLE_FLAGS);
    if (is_io(block))
        decorate_io(translator, id, index, qualifiers, flags & ~(uint32_t)GLSPV_PER_VERTEX);
    if (translator->unit->reads_writeonly_buffer) // a load of NonReadable memory is undefined
        flags &= ~(uint32_t)GLSPV_WRITEONLY;
    if (block->storage == GLSPV_STORAGE_BUFFER || block->storage == GLSPV_STORAGE_SHADER_RECORD)
        glspv_decorate_memory(translator, id, index, flags);
    glspv_decorate_intrinsics(translator, id, index, qualifiers->decorations);
}

static void decorate_capture(struct glspv_translator *translator, glspv_id id,
                             const struct glspv_qualifiers *qualifiers)
{
    if (translator->unit->modes[GLSPV_MODE_XFB]) {
        decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationXfbBuffer,
                        qualifiers->xfb_buffer);
        decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationXfbStride,
                        qualifiers->xfb_stride);
    }
    if (translator->unit->modes[GLSPV_MODE_MULTIPLE_STREAMS] && qualifiers->stream != GLSPV_UNSET) {
        glspv_require_capability(translator->builder, SpvCapabilityGeometryStreams);
        decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationStream, qualifiers->stream);
    }
}

static void decorate_io_variable(struct glspv_translator *translator, glspv_id id,
                                 const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    uint32_t flags =
        type->block ? qualifiers->flags & (VARIABLE_FLAGS | GLSPV_PATCH) : qualifiers->flags;
    bool input = qualifiers->storage == GLSPV_STORAGE_INPUT;
    bool integer = glspv_is_signed(type->scalar) || glspv_is_unsigned(type->scalar);
    // These inputs are never interpolated, so GLSL does not require `flat`, but Vulkan does (VUID
    // 04744).
    bool implied = qualifiers->builtin
                       ? integer
                       : flags & (GLSPV_PER_PRIMITIVE | GLSPV_EXPLICIT_INTERPOLATION) &&
                             (integer || type->scalar == GLSPV_DOUBLE);
    if (translator->unit->stage == GLSPV_STAGE_FRAGMENT && input && implied)
        flags |= GLSPV_FLAT;
    // Vulkan forbids interpolation decorations on vertex inputs and fragment outputs.
    if (translator->unit->stage == (input ? GLSPV_STAGE_VERTEX : GLSPV_STAGE_FRAGMENT))
        flags &= ~(uint32_t)(GLSPV_FLAT | GLSPV_NOPERSPECTIVE | GLSPV_CENTROID | GLSPV_SAMPLE);
    // either the block or its members have locations
    struct glspv_qualifiers variable_qualifiers = *qualifiers;
    if (type->block && type->count && type->members[0].qualifiers.location != GLSPV_UNSET)
        variable_qualifiers.location = GLSPV_UNSET;
    decorate_io(translator, id, GLSPV_NO_MEMBER, &variable_qualifiers, flags);
    decorate_capture(translator, id, qualifiers);
    decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationIndex, qualifiers->index);
    if (qualifiers->index > 0)
        glspv_require_vulkan_feature(translator, "dualSrcBlend");
    if (qualifiers->builtin == GLSPV_BUILTIN_SAMPLE_MASK && !input &&
        translator->unit->modes[GLSPV_MODE_OVERRIDE_COVERAGE]) {
        glspv_require_capability(translator->builder, SpvCapabilitySampleMaskOverrideCoverageNV);
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER,
                             SpvDecorationOverrideCoverageNV);
    }
    if (qualifiers->flags & GLSPV_VOLATILE && !translator->memory_model)
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER, SpvDecorationVolatile);
}

bool glspv_has_set_and_binding(const struct glspv_type *type)
{
    return type->block || type->kind == GLSPV_TYPE_INTRINSIC ||
           (glspv_is_opaque(type) && type->kind != GLSPV_TYPE_ATOMIC_COUNTER);
}

static void decorate_resource(struct glspv_translator *translator, glspv_id id,
                              const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    bool is_counter = type->kind == GLSPV_TYPE_ATOMIC_COUNTER;
    if (glspv_has_set_and_binding(type))
        decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationDescriptorSet,
                        qualifiers->set == GLSPV_UNSET ? 0 : qualifiers->set);
    if (glspv_has_set_and_binding(type) || is_counter)
        decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationBinding,
                        qualifiers->binding == GLSPV_UNSET ? 0 : qualifiers->binding);
    if (!translator->vulkan)
        decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationLocation,
                        qualifiers->location);
    if (is_counter)
        decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationOffset, qualifiers->offset);
    if (!glspv_is_pixel_local(type))
        decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationInputAttachmentIndex,
                        qualifiers->attachment);
    if (type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_SUBPASS &&
        qualifiers->attachment == GLSPV_UNSET)
        glspv_require_vulkan_feature(translator, "dynamicRenderingLocalRead");
    if (type->kind == GLSPV_TYPE_TENSOR ||
        (type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_STORAGE))
        glspv_decorate_memory(translator, id, GLSPV_NO_MEMBER, qualifiers->flags);
}

// Returns whether a variable of `storage` has a Location decoration. `storage` is not that of an
// input, output or resource.
static bool keeps_location(const struct glspv_translator *translator, enum glspv_storage storage)
{
    switch (storage) {
    case GLSPV_STORAGE_RAY_PAYLOAD:
    case GLSPV_STORAGE_RAY_PAYLOAD_IN:
    case GLSPV_STORAGE_HIT_ATTRIBUTE:
    case GLSPV_STORAGE_CALLABLE_DATA:
    case GLSPV_STORAGE_CALLABLE_DATA_IN:
    case GLSPV_STORAGE_SHADER_RECORD:
    case GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE:
    case GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE_EXT:
        // The EXT ray-tracing instructions name a payload by its id, and NV's by its location.
        return glspv_is_extension_enabled_in_unit(translator->unit, "GL_NV_ray_tracing");
    default:
        return storage == GLSPV_STORAGE_TILE_IMAGE || storage == GLSPV_STORAGE_INTRINSIC;
    }
}

static void decorate_bank(struct glspv_translator *translator, glspv_id id,
                          const struct glspv_resource_layout *resource_layout)
{
    glspv_require_capability(translator->builder, SpvCapabilityPushConstantBanksNV);
    glspv_add_literal_decoration(translator->builder, id, GLSPV_NO_MEMBER, SpvDecorationBankNV,
                                 resource_layout->bank);
    if (resource_layout->member_offset)
        glspv_add_literal_decoration(translator->builder, id, GLSPV_NO_MEMBER,
                                     SpvDecorationMemberOffsetNV, resource_layout->member_offset);
}

void glspv_decorate_variable(struct glspv_translator *translator, glspv_id id,
                             const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    if (glspv_is_relaxed_precision(qualifiers->precision, variable->type))
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER,
                             SpvDecorationRelaxedPrecision);
    if (glspv_get_innermost_type(variable->type)->kind == GLSPV_TYPE_REFERENCE)
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER,
                             qualifiers->flags & GLSPV_RESTRICT ? SpvDecorationRestrictPointer
                                                                : SpvDecorationAliasedPointer);
    if (is_io(qualifiers))
        decorate_io_variable(translator, id, variable);
    else if (qualifiers->storage == GLSPV_STORAGE_UNIFORM ||
             qualifiers->storage == GLSPV_STORAGE_BUFFER)
        decorate_resource(translator, id, variable);
    else if (qualifiers->resource_layout && qualifiers->resource_layout->banked)
        decorate_bank(translator, id, qualifiers->resource_layout);
    else if (keeps_location(translator, qualifiers->storage))
        decorate_if_set(translator, id, GLSPV_NO_MEMBER, SpvDecorationLocation,
                        qualifiers->location);
    glspv_decorate_intrinsics(translator, id, GLSPV_NO_MEMBER, qualifiers->decorations);
}
