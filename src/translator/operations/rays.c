// Ray tracing, ray queries, hit objects and mesh task launches: the calls that pass a variable to
// another shader or to the implementation.
#include "translator/code/code.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

// clang-format off
#define PAYLOAD(op) {GLSPV_OP_##op, GLSPV_STORAGE_RAY_PAYLOAD, GLSPV_STORAGE_RAY_PAYLOAD_IN}
#define ATTRIBUTES(op) {GLSPV_OP_##op, GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE, GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE}
#define BOTH(op) {SpvOp##op##NV, SpvOp##op##EXT}
// clang-format on

// Calls whose GLSL argument is a variable's location, where the SPIR-V operand is the variable.
static const struct location_calls {
    enum glspv_op op;
    enum glspv_storage storage, incoming;
} location_calls[] = {
    PAYLOAD(TRACE_RAY),
    PAYLOAD(TRACE_RAY_MOTION),
    PAYLOAD(HIT_TRACE_RAY),
    PAYLOAD(HIT_TRACE_RAY_MOTION),
    PAYLOAD(HIT_EXECUTE_SHADER),
    PAYLOAD(HIT_REORDER_EXECUTE),
    PAYLOAD(HIT_TRACE_REORDER_EXECUTE),
    PAYLOAD(HIT_TRACE_MOTION_REORDER_EXECUTE),
    ATTRIBUTES(HIT_RECORD_HIT),
    ATTRIBUTES(HIT_RECORD_HIT_MOTION),
    ATTRIBUTES(HIT_RECORD_HIT_WITH_INDEX),
    ATTRIBUTES(HIT_RECORD_HIT_WITH_INDEX_MOTION),
    ATTRIBUTES(HIT_RECORD_FROM_QUERY),
    ATTRIBUTES(HIT_ATTRIBUTES),
    {GLSPV_OP_EXECUTE_CALLABLE, GLSPV_STORAGE_CALLABLE_DATA, GLSPV_STORAGE_CALLABLE_DATA_IN},
};

// The instructions that EXT's hit objects share with NV's.
static const struct {
    uint16_t nv, ext;
} counterparts[] = {
    BOTH(HitObjectTraceRay),
    BOTH(HitObjectTraceRayMotion),
    BOTH(HitObjectRecordMiss),
    BOTH(HitObjectRecordMissMotion),
    BOTH(HitObjectRecordEmpty),
    BOTH(HitObjectExecuteShader),
    BOTH(HitObjectIsEmpty),
    BOTH(HitObjectIsMiss),
    BOTH(HitObjectIsHit),
    BOTH(HitObjectGetRayTMin),
    BOTH(HitObjectGetRayTMax),
    BOTH(HitObjectGetObjectRayOrigin),
    BOTH(HitObjectGetObjectRayDirection),
    BOTH(HitObjectGetWorldRayOrigin),
    BOTH(HitObjectGetWorldRayDirection),
    BOTH(HitObjectGetWorldToObject),
    BOTH(HitObjectGetObjectToWorld),
    BOTH(HitObjectGetInstanceCustomIndex),
    BOTH(HitObjectGetInstanceId),
    BOTH(HitObjectGetGeometryIndex),
    BOTH(HitObjectGetPrimitiveIndex),
    BOTH(HitObjectGetHitKind),
    BOTH(HitObjectGetShaderBindingTableRecordIndex),
    BOTH(HitObjectGetShaderRecordBufferHandle),
    BOTH(HitObjectGetAttributes),
    BOTH(HitObjectGetCurrentTime),
    BOTH(ReorderThreadWithHint),
    BOTH(ReorderThreadWithHitObject),
};

// Returns the first global at `location` with `storage` or `other`, or 0.
static glspv_id find_variable(struct glspv_translator *translator, enum glspv_storage storage,
                              enum glspv_storage other, int32_t location)
{
    for (uint32_t i = 0; i < translator->unit->globals.count; i++) {
        const struct glspv_variable *variable = translator->unit->globals.items[i];
        const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if ((qualifiers->storage == storage || qualifiers->storage == other) &&
            qualifiers->location == location)
            return glspv_get_variable_lvalue(translator, variable).base;
    }
    return 0;
}

static glspv_id find_variable_by_location(struct glspv_translator *translator,
                                          const struct glspv_node *node,
                                          const struct glspv_node *argument,
                                          struct location_calls entry)
{
    if (node->flags & GLSPV_REORDER_EXT && entry.storage == GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE)
        entry.storage = entry.incoming = GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE_EXT;
    int32_t location = (int32_t)glspv_evaluate_constant_word(translator, argument);
    // spirv-val requires the storage class RayPayloadKHR for OpHitObjectExecuteShaderNV.
    bool is_outgoing =
        node->op == GLSPV_OP_HIT_EXECUTE_SHADER && !(node->flags & GLSPV_REORDER_EXT);
    glspv_id variable = find_variable(translator, entry.storage,
                                      is_outgoing ? entry.storage : entry.incoming, location);
    if (!variable && find_variable(translator, entry.incoming, entry.incoming, location))
        glspv_raise_error(translator->ctx, &argument->loc,
                          "hitObjectExecuteShaderNV can't take the incoming payload at location %d",
                          location);
    if (!variable)
        glspv_raise_error(translator->ctx, &argument->loc,
                          "no payload, callable data or attribute variable has location %d",
                          location);
    return variable;
}

static glspv_id translate_ray_operand(struct glspv_translator *translator,
                                      const struct glspv_node *node,
                                      const struct glspv_opcode_info *info, uint32_t index)
{
    const struct glspv_node *argument = node->children[index];
    if (argument->type->kind == GLSPV_TYPE_RAY_QUERY || glspv_is_hit_object(argument->type))
        return glspv_emit_lvalue_pointer(translator, glspv_translate_lvalue(translator, argument));
    if (index == 1 && info->traits & GLSPV_OPCODE_COMMITTED)
        return glspv_intern_int(translator->builder,
                                glspv_evaluate_constant_word(translator, argument) != 0);
    uint32_t location = node->op == GLSPV_OP_HIT_RECORD_FROM_QUERY ? 3 : node->child_count - 1;
    for (size_t i = 0; index == location && i < GLSPV_COUNT(location_calls); i++)
        if (node->op == location_calls[i].op)
            return find_variable_by_location(translator, node, argument, location_calls[i]);
    return glspv_translate_expression(translator, argument);
}

static bool uses_motion_blur(enum glspv_op op)
{
    return op == GLSPV_OP_HIT_TIME || op == GLSPV_OP_HIT_TRACE_RAY_MOTION ||
           op == GLSPV_OP_HIT_RECORD_HIT_MOTION ||
           op == GLSPV_OP_HIT_RECORD_HIT_WITH_INDEX_MOTION ||
           op == GLSPV_OP_HIT_RECORD_MISS_MOTION || op == GLSPV_OP_HIT_TRACE_MOTION_REORDER_EXECUTE;
}

// A fused reorder-and-execute call may have a hint and its bit count. They precede the payload in
// GLSL, and follow it in SPIR-V.
static void move_hint(const struct glspv_node *node, struct glspv_operands operands)
{
    bool fused = node->op == GLSPV_OP_HIT_REORDER_EXECUTE ||
                 node->op == GLSPV_OP_HIT_TRACE_REORDER_EXECUTE ||
                 node->op == GLSPV_OP_HIT_TRACE_MOTION_REORDER_EXECUTE;
    if (!fused || node->children[node->child_count - 2]->type != glspv_get_scalar_type(GLSPV_UINT))
        return;
    assert(operands.count >= 3);
    glspv_operand *hint = operands.items + operands.count - 3, payload = hint[2];
    hint[2] = hint[1];
    hint[1] = hint[0];
    hint[0] = payload;
}

static struct glspv_opcode_info select_opcode_info(const struct glspv_node *node)
{
    struct glspv_opcode_info info = *glspv_get_opcode_info(node->op);
    if (node->op == GLSPV_OP_REORDER_THREAD && node->child_count == 2)
        info.real = SpvOpReorderThreadWithHintNV;
    if (!(node->flags & GLSPV_REORDER_EXT))
        return info;
    info.capability = SpvCapabilityShaderInvocationReorderEXT;
    for (size_t i = 0; i < GLSPV_COUNT(counterparts); i++)
        if (counterparts[i].nv == info.real)
            info.real = counterparts[i].ext;
    return info;
}

// Non-constant flags may contain any bit that the source can reference. The builder handles
// constant flags.
static void require_ray_flag_capabilities(struct glspv_translator *translator, uint32_t op,
                                          struct glspv_operands operands)
{
    uint32_t index = glspv_get_ray_flags_index(op);
    uint64_t known = 0;
    if (index && operands.count &&
        !glspv_get_constant_bits(translator->builder, operands.items[index], &known) &&
        glspv_is_extension_enabled_in_unit(translator->unit, "GL_EXT_opacity_micromap"))
        glspv_require_capability(translator->builder, SpvCapabilityRayTracingOpacityMicromapEXT);
}

glspv_id glspv_translate_ray(struct glspv_translator *translator, const struct glspv_node *node)
{
    struct glspv_opcode_info info = select_opcode_info(node);
    bool has_out = node->child_count && glspv_writes_operand(node, node->child_count - 1);
    struct glspv_operands operands = {};
    for (uint32_t i = 0; i < node->child_count - has_out; i++)
        glspv_push_operand(translator->builder, &operands,
                           translate_ray_operand(translator, node, &info, i));
    move_hint(node, operands);
    require_ray_flag_capabilities(translator, info.real, operands);
    if (uses_motion_blur(node->op))
        glspv_require_capability(translator->builder, SpvCapabilityRayTracingMotionBlurNV);
    if (node->op == GLSPV_OP_HIT_VERTEX_POSITIONS)
        glspv_require_capability(translator->builder, SpvCapabilityRayTracingPositionFetchKHR);
    if (!has_out)
        return glspv_emit_opcode(translator, &info, GLSPV_FLOAT,
                                 glspv_get_logical_type(translator, node->type), operands);
    struct glspv_lvalue out =
        glspv_translate_lvalue(translator, node->children[node->child_count - 1]);
    glspv_store_lvalue(translator, &out,
                       glspv_emit_opcode(translator, &info, GLSPV_FLOAT,
                                         glspv_get_logical_type(translator, out.type), operands));
    return 0;
}

glspv_id glspv_translate_mesh_tasks(struct glspv_translator *translator,
                                    const struct glspv_node *node)
{
    struct glspv_operands operands = glspv_translate_operands(translator, node, 0);
    glspv_id payload = find_variable(translator, GLSPV_STORAGE_TASK_PAYLOAD,
                                     GLSPV_STORAGE_TASK_PAYLOAD, GLSPV_UNSET);
    if (payload)
        glspv_push_operand(translator->builder, &operands, payload);
    return glspv_emit_operation(translator, node->op, GLSPV_UINT,
                                glspv_intern_void_type(translator->builder), operands);
}
