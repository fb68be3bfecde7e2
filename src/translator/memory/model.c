// Memory operands, scopes and semantics.
//
// Under the Vulkan memory model, `coherent` and `volatile` are not decorations. Each access is
// marked as non-private, and as available or visible at the qualifier's scope.
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"

enum {
    VULKAN_SEMANTICS = SpvMemorySemanticsOutputMemoryMask | SpvMemorySemanticsMakeAvailableMask |
                       SpvMemorySemanticsMakeVisibleMask | SpvMemorySemanticsVolatileMask,
};

// Whether the stage and the target have a memory scope (VUID-StandaloneSpirv-None-04640, 07321 and
// SubgroupVoteKHR-07951).
static bool has_memory_scope(const struct glspv_translator *translator, uint32_t scope)
{
    enum glspv_stage_group group = glspv_get_stage_group(translator);
    if (scope == SpvScopeShaderCallKHR)
        return group == GLSPV_STAGES_RAY;
    if (scope == SpvScopeWorkgroup && translator->vulkan)
        return group == GLSPV_STAGES_WORKGROUP ||
               translator->unit->stage == GLSPV_STAGE_TESS_CONTROL;
    return scope != SpvScopeSubgroup || !translator->vulkan ||
           translator->builder->version >= GLSPV_SPIRV(3);
}

// gl_ScopeDevice becomes QueueFamily when the options or another scope enable the Vulkan memory
// model, since that is the meaning of Device in the GLSL model. It remains Device under an explicit
// `#pragma use_vulkan_memory_model`.
static glspv_id get_scope_id(struct glspv_translator *translator, uint32_t scope)
{
    if (scope == SpvScopeDevice && translator->unit->modes[GLSPV_MODE_VULKAN_MEMORY_MODEL])
        glspv_require_capability(translator->builder, SpvCapabilityVulkanMemoryModelDeviceScope);
    else if (scope == SpvScopeDevice && translator->memory_model)
        scope = SpvScopeQueueFamily;
    if (scope == SpvScopeShaderCallKHR)
        glspv_require_capability(translator->builder, SpvCapabilityRayTracingKHR);
    return glspv_intern_uint(translator->builder, scope);
}

glspv_id glspv_get_device_scope(struct glspv_translator *translator)
{
    return glspv_intern_uint(translator->builder,
                             translator->memory_model ? SpvScopeQueueFamily : SpvScopeDevice);
}

// Returns the scope at which memory with the qualifiers `flags` is coherent, or 0. QueueFamily
// includes any scope that the stage lacks.
static glspv_id get_coherence_scope(struct glspv_translator *translator, uint32_t flags)
{
    static const struct {
        uint32_t flags, scope;
    } widest_first[] = {
        {GLSPV_DEVICE_COHERENT, SpvScopeDevice},
        {GLSPV_COHERENT | GLSPV_VOLATILE | GLSPV_QUEUE_FAMILY_COHERENT, SpvScopeQueueFamily},
        {GLSPV_WORKGROUP_COHERENT, SpvScopeWorkgroup},
        {GLSPV_SUBGROUP_COHERENT, SpvScopeSubgroup},
        {GLSPV_SHADER_CALL_COHERENT, SpvScopeShaderCallKHR},
    };
    for (size_t i = 0; i < GLSPV_COUNT(widest_first); i++)
        if (flags & widest_first[i].flags)
            return get_scope_id(translator, has_memory_scope(translator, widest_first[i].scope)
                                                ? widest_first[i].scope
                                                : SpvScopeQueueFamily);
    return 0;
}

uint32_t glspv_get_texel_access_mask(struct glspv_translator *translator, uint32_t flags,
                                     enum glspv_access access, glspv_id *scope)
{
    if (access == GLSPV_ACCESS_READ && flags & (GLSPV_ANY_COHERENT | GLSPV_VOLATILE))
        glspv_mark_coherent_read(translator->builder);
    *scope = translator->memory_model ? get_coherence_scope(translator, flags) : 0;
    if (!*scope)
        return translator->memory_model && flags & GLSPV_NONPRIVATE
                   ? SpvImageOperandsNonPrivateTexelMask
                   : 0;
    return SpvImageOperandsNonPrivateTexelMask |
           (access == GLSPV_ACCESS_WRITE ? SpvImageOperandsMakeTexelAvailableMask
                                         : SpvImageOperandsMakeTexelVisibleMask) |
           (flags & GLSPV_VOLATILE ? SpvImageOperandsVolatileTexelMask : 0);
}

// Vulkan requires at least the alignment of the largest scalar that is accessed.
static uint32_t get_access_alignment(const struct glspv_lvalue *lvalue)
{
    uint32_t known = lvalue->address_bits & (0 - lvalue->address_bits);
    uint32_t scalar_alignment =
        glspv_compute_extent(lvalue->type, (struct glspv_layout){.packing = GLSPV_PACKING_SCALAR})
            .alignment;
    return known > scalar_alignment ? known : scalar_alignment;
}

struct glspv_operands glspv_build_memory_operands(struct glspv_translator *translator,
                                                  const struct glspv_lvalue *lvalue,
                                                  enum glspv_access access)
{
    if (access == GLSPV_ACCESS_READ && lvalue->flags & (GLSPV_ANY_COHERENT | GLSPV_VOLATILE))
        glspv_mark_coherent_read(translator->builder);
    bool physical = lvalue->storage == SpvStorageClassPhysicalStorageBuffer;
    uint32_t mask = physical ? SpvMemoryAccessAlignedMask : 0;
    if (lvalue->flags & GLSPV_NONTEMPORAL && glspv_is_buffer_lvalue(lvalue))
        mask |= SpvMemoryAccessNontemporalMask;
    glspv_id scope = 0;
    if (translator->memory_model && !glspv_is_opaque(lvalue->type)) {
        bool shared = glspv_is_buffer_lvalue(lvalue) || lvalue->storage == SpvStorageClassWorkgroup;
        scope = shared ? get_coherence_scope(translator, lvalue->flags) : 0;
        if (scope)
            mask |= access == GLSPV_ACCESS_WRITE ? SpvMemoryAccessMakePointerAvailableMask
                                                 : SpvMemoryAccessMakePointerVisibleMask;
        if (scope || (shared && lvalue->flags & GLSPV_NONPRIVATE))
            mask |= SpvMemoryAccessNonPrivatePointerMask;
        if (lvalue->flags & GLSPV_VOLATILE)
            mask |= SpvMemoryAccessVolatileMask;
    }
    struct glspv_operands operands = {};
    if (mask)
        glspv_push_operand(translator->builder, &operands, GLSPV_LITERAL(mask));
    if (physical)
        glspv_push_operand(translator->builder, &operands,
                           GLSPV_LITERAL(get_access_alignment(lvalue)));
    if (scope)
        glspv_push_operand(translator->builder, &operands, scope);
    return operands;
}

glspv_id glspv_translate_scope_argument(struct glspv_translator *translator,
                                        const struct glspv_node *scope)
{
    uint32_t number = glspv_evaluate_constant_word(translator, scope);
    if (number < SpvScopeDevice || number > SpvScopeShaderCallKHR)
        glspv_raise_error(translator->ctx, &scope->loc, "%u is not one of the gl_Scope constants",
                          number);
    if (number == SpvScopeSubgroup && translator->vulkan)
        glspv_require_min_spirv_version(translator, "gl_ScopeSubgroup", 3);
    if (!has_memory_scope(translator, number))
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "memory scope %s is not available in a %s shader",
                          number == SpvScopeWorkgroup ? "gl_ScopeWorkgroup"
                                                      : "gl_ScopeShaderCallEXT",
                          glspv_stage_name(translator->unit->stage));
    return get_scope_id(translator, number);
}

// gl_SemanticsAcquire with gl_StorageSemanticsNone imposes no ordering; nor does a storage class
// with gl_SemanticsRelaxed, or invocation scope. Vulkan forbids all three, so they become relaxed
// semantics.
static uint32_t combine_semantics(bool is_invocation_scope, uint32_t storage, uint32_t semantics)
{
    uint32_t relaxed = semantics & SpvMemorySemanticsVolatileMask;
    return storage && !is_invocation_scope && semantics != relaxed ? semantics | storage : relaxed;
}

glspv_id glspv_translate_semantics_arguments(struct glspv_translator *translator, glspv_id scope,
                                             struct glspv_node *const *pair)
{
    uint32_t storage = glspv_evaluate_constant_word(translator, pair[0]);
    uint32_t semantics = glspv_evaluate_constant_word(translator, pair[1]);
    bool is_invocation_scope = scope == glspv_intern_uint(translator->builder, SpvScopeInvocation);
    return glspv_intern_uint(translator->builder,
                             combine_semantics(is_invocation_scope, storage, semantics));
}

// Any other argument is an error when it is translated.
static uint32_t get_constant_argument(const struct glspv_node *argument)
{
    return argument->kind == GLSPV_NODE_CONSTANT ? (uint32_t)argument->scalars[0] : 0;
}

bool glspv_requires_memory_model(const struct glspv_translator *translator,
                                 struct glspv_node *const *arguments, uint32_t count)
{
    uint32_t scope = get_constant_argument(arguments[0]), semantics = 0;
    for (uint32_t i = 1; i + 1 < count; i += 2)
        semantics |=
            combine_semantics(scope == SpvScopeInvocation, get_constant_argument(arguments[i]),
                              get_constant_argument(arguments[i + 1]));
    // VUID-StandaloneSpirv-ExecutionModel-07320
    bool is_patch_scope = scope == SpvScopeWorkgroup && translator->vulkan &&
                          translator->unit->stage == GLSPV_STAGE_TESS_CONTROL;
    return scope == SpvScopeQueueFamily || is_patch_scope || semantics & VULKAN_SEMANTICS;
}
