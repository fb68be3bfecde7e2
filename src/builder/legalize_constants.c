// Operands that have rules of their own when they are constants.
//
// `int j = -1; if (j >= first) v[j]` is valid GLSL, but the optimizer makes the index a constant.
#include "builder/internal.h"

static bool get_operand_bits(const struct glspv_builder *builder,
                             const struct glspv_instruction *instruction, uint32_t index,
                             uint64_t *bits)
{
    return glspv_get_constant_bits(builder, glspv_resolve_id(builder, instruction->operands[index]),
                                   bits);
}

// An index can't be a negative signed constant (SPIR-V 2.16.1). An unsigned constant with the same
// bits selects the same element, as an access chain reads every index as signed.
static void legalize_indices(struct glspv_builder *builder, struct glspv_instruction *chain)
{
    for (uint32_t i = 1; i < chain->operand_count; i++) {
        uint64_t bits = 0;
        if (!get_operand_bits(builder, chain, i, &bits) || bits <= INT8_MAX)
            continue;
        uint32_t width =
            glspv_get_operand(builder, glspv_get_type_id(builder, chain->operands[i]), 0);
        if (bits >> (width - 1))
            chain->operands[i] =
                glspv_intern_constant(builder, glspv_intern_int_type(builder, width, false), bits);
    }
}

// Neither count may exceed its execution mode's. Running with one that does is undefined.
static void legalize_mesh_counts(struct glspv_builder *builder,
                                 struct glspv_instruction *set_outputs)
{
    const glspv_instruction_list *modes = &builder->sections[GLSPV_SECTION_MODES];
    for (uint32_t i = 0; i < modes->count; i++) {
        const struct glspv_instruction *mode = modes->items[i];
        bool is_primitives = mode->operands[1] == SpvExecutionModeOutputPrimitivesEXT;
        uint64_t count = 0;
        if (mode->operand_count == 3 &&
            (is_primitives || mode->operands[1] == SpvExecutionModeOutputVertices) &&
            get_operand_bits(builder, set_outputs, is_primitives, &count) &&
            count > mode->operands[2])
            set_outputs->operands[is_primitives] = glspv_intern_uint(builder, mode->operands[2]);
    }
}

static void require_ray_flag_capabilities(struct glspv_builder *builder, uint64_t flags)
{
    if (flags & SpvRayFlagsForceOpacityMicromap2StateEXTMask)
        glspv_require_capability(builder, SpvCapabilityRayTracingOpacityMicromapEXT);
    if (flags & (SpvRayFlagsSkipTrianglesKHRMask | SpvRayFlagsSkipAABBsKHRMask))
        glspv_require_capability(builder, SpvCapabilityRayTraversalPrimitiveCullingKHR);
}

uint32_t glspv_get_ray_flags_index(uint32_t op)
{
    if (op == SpvOpTraceRayKHR || op == SpvOpTraceRayMotionNV)
        return 1;
    bool has_object = op == SpvOpRayQueryInitializeKHR || op == SpvOpHitObjectTraceRayNV ||
                      op == SpvOpHitObjectTraceRayMotionNV || op == SpvOpHitObjectTraceRayEXT ||
                      op == SpvOpHitObjectTraceRayMotionEXT ||
                      op == SpvOpHitObjectTraceReorderExecuteEXT ||
                      op == SpvOpHitObjectTraceMotionReorderExecuteEXT;
    return has_object ? 2 : 0;
}

void glspv_legalize_constant_operands(struct glspv_builder *builder,
                                      struct glspv_instruction *instruction)
{
    builder->state.loc = instruction->loc;
    if (instruction->op == SpvOpAccessChain || instruction->op == SpvOpUntypedAccessChainKHR) {
        legalize_indices(builder, instruction);
    } else if (instruction->op == SpvOpSetMeshOutputsEXT) {
        legalize_mesh_counts(builder, instruction);
    } else {
        uint32_t index = glspv_get_ray_flags_index(instruction->op);
        uint64_t flags = 0;
        if (index && get_operand_bits(builder, instruction, index, &flags))
            require_ray_flag_capabilities(builder, flags);
    }
}
