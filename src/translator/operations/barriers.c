// Control and memory barriers.
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"

enum {
    ALL_MEMORY = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask |
                 SpvMemorySemanticsAtomicCounterMemoryMask | SpvMemorySemanticsImageMemoryMask,
};

static const struct barrier {
    enum glspv_op op;
    bool control;
    uint8_t scope;
    uint16_t memory;
} barriers[] = {
    {GLSPV_OP_BARRIER, true, SpvScopeWorkgroup, SpvMemorySemanticsWorkgroupMemoryMask},
    {GLSPV_OP_MEMORY_BARRIER, false, SpvScopeDevice, ALL_MEMORY},
    {GLSPV_OP_MEMORY_BARRIER_ATOMIC_COUNTER, false, SpvScopeDevice,
     SpvMemorySemanticsAtomicCounterMemoryMask},
    {GLSPV_OP_MEMORY_BARRIER_BUFFER, false, SpvScopeDevice, SpvMemorySemanticsUniformMemoryMask},
    {GLSPV_OP_MEMORY_BARRIER_IMAGE, false, SpvScopeDevice, SpvMemorySemanticsImageMemoryMask},
    {GLSPV_OP_MEMORY_BARRIER_SHARED, false, SpvScopeDevice, SpvMemorySemanticsWorkgroupMemoryMask},
    {GLSPV_OP_GROUP_MEMORY_BARRIER, false, SpvScopeWorkgroup, ALL_MEMORY},
    {GLSPV_OP_SUBGROUP_BARRIER, true, SpvScopeSubgroup, ALL_MEMORY},
    {GLSPV_OP_SUBGROUP_MEMORY_BARRIER, false, SpvScopeSubgroup, ALL_MEMORY},
    {GLSPV_OP_SUBGROUP_MEMORY_BARRIER_BUFFER, false, SpvScopeSubgroup,
     SpvMemorySemanticsUniformMemoryMask},
    {GLSPV_OP_SUBGROUP_MEMORY_BARRIER_IMAGE, false, SpvScopeSubgroup,
     SpvMemorySemanticsImageMemoryMask},
    {GLSPV_OP_SUBGROUP_MEMORY_BARRIER_SHARED, false, SpvScopeSubgroup,
     SpvMemorySemanticsWorkgroupMemoryMask},
};

static struct barrier find_barrier(enum glspv_op op)
{
    size_t index = 0;
    while (index + 1 < GLSPV_COUNT(barriers) && barriers[index].op != op)
        index++;
    assert(barriers[index].op == op);
    return barriers[index];
}

// An `execution` scope of 0 makes it a memory barrier.
static glspv_id emit_barrier(struct glspv_translator *translator, glspv_id execution,
                             glspv_id scope, glspv_id semantics)
{
    if (execution)
        return glspv_emit_effect(translator->builder, SpvOpControlBarrier, 0,
                                 GLSPV_OPS(execution, scope, semantics));
    return glspv_emit_effect(translator->builder, SpvOpMemoryBarrier, 0,
                             GLSPV_OPS(scope, semantics));
}

// VUID-StandaloneSpirv-None-04636 and 04637
static glspv_id translate_execution_scope(struct glspv_translator *translator,
                                          const struct glspv_node *node)
{
    uint32_t scope = glspv_evaluate_constant_word(translator, node);
    if (scope != SpvScopeWorkgroup && scope != SpvScopeSubgroup)
        glspv_raise_error(
            translator->ctx, translator->builder->state.loc,
            "a barrier's execution scope must be gl_ScopeWorkgroup or gl_ScopeSubgroup, not %u",
            (uint32_t)*node->scalars);
    if (scope == SpvScopeWorkgroup && glspv_get_stage_group(translator) != GLSPV_STAGES_WORKGROUP &&
        translator->unit->stage != GLSPV_STAGE_TESS_CONTROL)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "execution scope gl_ScopeWorkgroup is not available in a %s shader",
                          glspv_stage_name(translator->unit->stage));
    return glspv_intern_uint(translator->builder, scope);
}

static glspv_id translate_scoped_barrier(struct glspv_translator *translator,
                                         const struct glspv_node *node)
{
    bool control = node->op == GLSPV_OP_CONTROL_BARRIER;
    struct glspv_node *const *argument = node->children; // [execution], scope, storage, semantics
    glspv_id execution = control ? translate_execution_scope(translator, *argument++) : 0;
    glspv_id scope = glspv_translate_scope_argument(translator, *argument++);
    glspv_id semantics = glspv_translate_semantics_arguments(translator, scope, argument);
    // imposes no ordering, which Vulkan forbids
    if (!control && semantics == glspv_intern_uint(translator->builder, 0))
        return 0;
    return emit_barrier(translator, execution, scope, semantics);
}

// Without arguments, the two calls are equivalent to barrier(): the first releases and the second
// acquires.
static glspv_id translate_split_barrier(struct glspv_translator *translator,
                                        const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    uint32_t order = node->op == GLSPV_OP_BARRIER_ARRIVE ? SpvMemorySemanticsReleaseMask
                                                         : SpvMemorySemanticsAcquireMask;
    glspv_id execution = node->child_count
                             ? translate_execution_scope(translator, node->children[0])
                             : glspv_intern_uint(builder, SpvScopeWorkgroup);
    glspv_id scope = node->child_count
                         ? glspv_translate_scope_argument(translator, node->children[1])
                         : execution;
    glspv_id semantics =
        node->child_count
            ? glspv_translate_semantics_arguments(translator, scope, node->children + 2)
            : glspv_intern_uint(builder, SpvMemorySemanticsWorkgroupMemoryMask | order);
    return glspv_emit_operation(translator, node->op, GLSPV_UINT, glspv_intern_void_type(builder),
                                GLSPV_OPS(execution, scope, semantics));
}

glspv_id glspv_translate_barrier(struct glspv_translator *translator, const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    if (node->op == GLSPV_OP_BARRIER_ARRIVE || node->op == GLSPV_OP_BARRIER_WAIT)
        return translate_split_barrier(translator, node);
    if (node->child_count)
        return translate_scoped_barrier(translator, node);
    struct barrier info = find_barrier(node->op);
    glspv_id execution = info.control ? glspv_intern_uint(builder, info.scope) : 0;
    if (node->op == GLSPV_OP_BARRIER && translator->unit->stage == GLSPV_STAGE_TESS_CONTROL) {
        // In the GLSL memory model, OpControlBarrier implicitly orders accesses to outputs.
        if (!translator->memory_model) {
            glspv_id invocation = glspv_intern_uint(builder, SpvScopeInvocation);
            return emit_barrier(translator, execution, invocation, glspv_intern_uint(builder, 0));
        }
        info.memory = SpvMemorySemanticsOutputMemoryMask;
    }
    if (node->op == GLSPV_OP_MEMORY_BARRIER_ATOMIC_COUNTER && translator->vulkan)
        info.memory = SpvMemorySemanticsUniformMemoryMask; // for Vulkan, counters are in a buffer
    if (info.scope == SpvScopeSubgroup &&
        translator->vulkan) // VUID-StandaloneSpirv-SubgroupVoteKHR-07951
        glspv_require_min_spirv_version(translator, "a subgroup barrier", 3);
    if (info.scope == SpvScopeSubgroup)
        glspv_require_vulkan_feature(translator, "VK_SUBGROUP_FEATURE_BASIC_BIT");
    glspv_id scope = info.scope == SpvScopeDevice ? glspv_get_device_scope(translator)
                                                  : glspv_intern_uint(builder, info.scope);
    return emit_barrier(
        translator, execution, scope,
        glspv_intern_uint(builder, info.memory | SpvMemorySemanticsAcquireReleaseMask));
}
