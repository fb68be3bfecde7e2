// Operations across the invocations of a subgroup, in their KHR, NV, ARB and AMD forms.
#include "translator/code/code.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

// Indexed by the Direction operand of OpGroupNonUniformQuadSwap.
static const enum glspv_op quad_swaps[] = {GLSPV_OP_SUBGROUP_QUAD_SWAP_HORIZONTAL,
                                           GLSPV_OP_SUBGROUP_QUAD_SWAP_VERTICAL,
                                           GLSPV_OP_SUBGROUP_QUAD_SWAP_DIAGONAL};

// subgroupAdd(), subgroupInclusiveAdd() and subgroupExclusiveAdd() are one instruction, with the
// group operation Reduce, InclusiveScan or ExclusiveScan. SPIR-V numbers these three consecutively,
// and likewise their partitioned forms.
static uint32_t get_group_operation(uint32_t flags)
{
    if (flags & GLSPV_GROUP_CLUSTERED)
        return SpvGroupOperationClusteredReduce;
    return (flags & GLSPV_GROUP_PARTITIONED ? SpvGroupOperationPartitionedReduceNV
                                            : SpvGroupOperationReduce) +
           (flags & GLSPV_GROUP_INCLUSIVE   ? 1
            : flags & GLSPV_GROUP_EXCLUSIVE ? 2
                                            : 0);
}

static struct glspv_opcode_info select_variant_info(struct glspv_translator *translator,
                                                    enum glspv_op op, uint32_t flags)
{
    struct glspv_opcode_info info = *glspv_get_opcode_info(op);
    if (info.traits & GLSPV_OPCODE_REDUCTION && !info.capability) // it depends on the variant
        info.capability = flags & GLSPV_GROUP_PARTITIONED
                              ? SpvCapabilityGroupNonUniformPartitionedNV
                          : flags & GLSPV_GROUP_CLUSTERED ? SpvCapabilityGroupNonUniformClustered
                                                          : SpvCapabilityGroupNonUniformArithmetic;
    if (flags & GLSPV_GROUP_NONUNIFORM) { // AMD's opcodes are in the same order as the core ones
        enum { DISTANCE = SpvOpGroupIAddNonUniformAMD - SpvOpGroupIAdd };
        info.real += DISTANCE;
        info.sint += DISTANCE;
        info.uint += DISTANCE;
    }
    if (info.capability == SpvCapabilityGroups)
        glspv_require_spirv_extension(translator->builder, "SPV_AMD_shader_ballot");
    if (info.traits & GLSPV_OPCODE_KHR_SUBGROUP)
        glspv_require_capability(translator->builder, SpvCapabilityGroupNonUniform);
    return info;
}

static glspv_id emit_per_component(struct glspv_translator *translator, enum glspv_op op,
                                   uint32_t flags, enum glspv_scalar scalar, glspv_id type,
                                   struct glspv_operands operands)
{
    glspv_id vector = (glspv_id)operands.items[0];
    struct glspv_operands results = {};
    for (uint32_t component = 0; component < glspv_get_vector_size(translator->builder, type);
         component++) {
        operands.items[0] = glspv_emit_extract(translator->builder, vector, component);
        glspv_push_operand(translator->builder, &results,
                           glspv_emit_subgroup_operation(
                               translator, op, flags, scalar,
                               glspv_get_scalar_type_id(translator->builder, type), operands));
    }
    return glspv_emit_construct(translator->builder, type, results);
}

glspv_id glspv_emit_subgroup_operation(struct glspv_translator *translator, enum glspv_op op,
                                       uint32_t flags, enum glspv_scalar scalar, glspv_id type,
                                       struct glspv_operands operands)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_opcode_info info = select_variant_info(translator, op, flags);
    if (info.traits & GLSPV_OPCODE_PER_COMPONENT && glspv_get_vector_size(builder, type) > 1)
        return emit_per_component(translator, op, flags, scalar, type, operands);
    struct glspv_operands all = {};
    if (info.traits & GLSPV_OPCODE_SCOPED)
        glspv_push_operand(builder, &all, glspv_intern_uint(builder, SpvScopeSubgroup));
    if (info.traits & GLSPV_OPCODE_REDUCTION)
        glspv_push_operand(builder, &all, GLSPV_LITERAL(get_group_operation(flags)));
    glspv_push_operands(builder, &all, operands);
    for (uint32_t direction = 0; direction < GLSPV_COUNT(quad_swaps); direction++)
        if (op == quad_swaps[direction])
            glspv_push_operand(builder, &all, glspv_intern_uint(builder, direction));
    if (op != GLSPV_OP_BALLOT)
        return glspv_emit_opcode(translator, &info, scalar, type, all);
    // ballotARB returns a uint64_t, built from the first two components of a uvec4.
    glspv_id words = glspv_emit_opcode(translator, &info, scalar,
                                       glspv_get_numeric_type_id(translator, GLSPV_UINT, 4), all);
    return glspv_emit_pure(builder, SpvOpBitcast, type,
                           GLSPV_OPS(glspv_resize_vector(translator, words, 2)));
}

// Quad operations need helper invocations, and operations on a ballot's bits involve no other
// invocation.
static bool excludes_helpers(const struct glspv_translator *translator, enum glspv_op op)
{
    return translator->options->exclude_helpers &&
           translator->unit->stage == GLSPV_STAGE_FRAGMENT &&
           !(glspv_get_opcode_info(op)->traits & GLSPV_OPCODE_WITH_HELPERS);
}

static void check_operands(struct glspv_translator *translator, const struct glspv_node *node,
                           enum glspv_scalar scalar, struct glspv_operands operands)
{
    bool broadcasts =
        node->op == GLSPV_OP_SUBGROUP_BROADCAST || node->op == GLSPV_OP_SUBGROUP_QUAD_BROADCAST;
    if (broadcasts && !glspv_is_constant_id(translator->builder, operands.items[1])) {
        if (translator->builder->version < GLSPV_SPIRV(5))
            glspv_raise_error(translator->ctx, &node->loc,
                              "a non-constant invocation index requires SPIR-V 1.5; compile with "
                              "--target-env=vulkan1.2");
        glspv_require_vulkan_feature(translator, "subgroupBroadcastDynamicId");
    }
    if (node->op == GLSPV_OP_SUBGROUP_ROTATE && node->flags & GLSPV_GROUP_CLUSTERED)
        glspv_require_vulkan_feature(translator, "shaderSubgroupRotateClustered");
    bool has_extended_types = glspv_get_opcode_info(node->op)->traits & GLSPV_OPCODE_KHR_SUBGROUP ||
                              node->op == GLSPV_OP_SUBGROUP_PARTITION;
    if (has_extended_types && scalar != GLSPV_DOUBLE && glspv_get_scalar_bit_width(scalar) != 32)
        glspv_require_vulkan_feature(translator, "shaderSubgroupExtendedTypes");
}

glspv_id glspv_translate_subgroup(struct glspv_translator *translator,
                                  const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_operands operands = glspv_translate_operands(translator, node, 0);
    enum glspv_scalar scalar =
        node->child_count ? node->operands->operand->type->scalar : GLSPV_BOOL;
    check_operands(translator, node, scalar, operands);
    glspv_id guard = 0;
    if (excludes_helpers(translator, node->op)) {
        glspv_id helper = glspv_emit_is_helper(translator);
        guard = glspv_emit_pure(builder, SpvOpLogicalNot, glspv_intern_bool_type(builder),
                                GLSPV_OPS(helper));
    }
    glspv_begin_guard(builder, guard);
    bool partitioned =
        node->op == GLSPV_OP_SUBGROUP_PARTITION || node->flags & GLSPV_GROUP_PARTITIONED;
    glspv_id result =
        partitioned &&
                !glspv_device_has_feature(translator, "VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV")
            ? glspv_emulate_partitioned_operation(translator, node, operands)
            : glspv_emit_subgroup_operation(translator, node->op, node->flags, scalar,
                                            glspv_get_logical_type(translator, node->type),
                                            operands);
    return glspv_end_guard(builder, guard, result);
}
