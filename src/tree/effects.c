// Which operations have side effects, and which operands they write.
#include "tree/tree.h"
#include "tree/visitor.h"

#include <limits.h>

// clang-format off
#define SIDE_EFFECT {.has_side_effect = true}
#define OUTPUT(index) {.output_mask = 1 << (index)}
// clang-format on

// An operation without a row only computes its result. Texture functions are in
// find_texel_output().
static const struct {
    uint8_t output_mask;  // bit i is set if operand i is an `out` or `inout` argument
    bool has_side_effect; // other than those writes: on memory, an opaque object or the pipeline
} effects[GLSPV_OP_COUNT] = {
    [GLSPV_OP_MODF] = OUTPUT(1),
    [GLSPV_OP_FREXP] = OUTPUT(1),
    [GLSPV_OP_ADD_CARRY] = OUTPUT(2),
    [GLSPV_OP_SUBTRACT_BORROW] = OUTPUT(2),
    [GLSPV_OP_MULTIPLY_EXTENDED] = {.output_mask = 1 << 2 | 1 << 3},
    [GLSPV_OP_SATURATED_CONVERT] = OUTPUT(0),
    [GLSPV_OP_RAY_QUERY_VERTEX_POSITIONS] = OUTPUT(2),
    [GLSPV_OP_RAY_QUERY_LSS_POSITIONS] = OUTPUT(2),
    [GLSPV_OP_RAY_QUERY_LSS_RADII] = OUTPUT(2),
    [GLSPV_OP_HIT_LSS_POSITIONS] = OUTPUT(1),
    [GLSPV_OP_HIT_LSS_RADII] = OUTPUT(1),
    [GLSPV_OP_HIT_VERTEX_POSITIONS] = OUTPUT(1),
    [GLSPV_OP_COOPERATIVE_LOAD] = OUTPUT(0),
    [GLSPV_OP_COOPERATIVE_LOAD_TENSOR] = OUTPUT(0),
    [GLSPV_OP_COOPERATIVE_REDUCE] = OUTPUT(0),
    [GLSPV_OP_COOPERATIVE_PER_ELEMENT] = OUTPUT(0),
    [GLSPV_OP_COOPERATIVE_TRANSPOSE] = OUTPUT(0),
    [GLSPV_OP_ARRAY_BITCAST] = OUTPUT(1),
    [GLSPV_OP_SUBARRAY] = OUTPUT(2),
    [GLSPV_OP_ARRAY_TO_MATRIX] = OUTPUT(1),
    [GLSPV_OP_MATRIX_TO_ARRAY] = OUTPUT(1),
    [GLSPV_OP_VECTOR_LOAD] = OUTPUT(0),
    [GLSPV_OP_VECTOR_MULTIPLY] = OUTPUT(0),
    [GLSPV_OP_VECTOR_MULTIPLY_ADD] = OUTPUT(0),
    [GLSPV_OP_VECTOR_MATRIX_LOAD] = OUTPUT(0),
    [GLSPV_OP_VECTOR_MATRIX_MULTIPLY] = OUTPUT(0),
    [GLSPV_OP_VECTOR_MATRIX_MULTIPLY_ADD] = OUTPUT(0),
    [GLSPV_OP_VECTOR_MATRIX_OUTER_PRODUCT] = OUTPUT(0),
    [GLSPV_OP_TENSOR_READ] = OUTPUT(2),

    [GLSPV_OP_BEGIN_INTERLOCK] = SIDE_EFFECT,
    [GLSPV_OP_END_INTERLOCK] = SIDE_EFFECT,
    [GLSPV_OP_DEMOTE] = SIDE_EFFECT,
    [GLSPV_OP_TERMINATE_INVOCATION] = SIDE_EFFECT,
    [GLSPV_OP_EMIT_VERTEX] = SIDE_EFFECT,
    [GLSPV_OP_END_PRIMITIVE] = SIDE_EFFECT,
    [GLSPV_OP_EMIT_STREAM_VERTEX] = SIDE_EFFECT,
    [GLSPV_OP_END_STREAM_PRIMITIVE] = SIDE_EFFECT,
    [GLSPV_OP_WRITE_PACKED_PRIMITIVE_INDICES] = SIDE_EFFECT,
    [GLSPV_OP_EMIT_MESH_TASKS] = SIDE_EFFECT,
    [GLSPV_OP_SET_MESH_OUTPUTS] = SIDE_EFFECT,
    [GLSPV_OP_BARRIER] = SIDE_EFFECT,
    [GLSPV_OP_CONTROL_BARRIER] = SIDE_EFFECT,
    [GLSPV_OP_MEMORY_BARRIER] = SIDE_EFFECT,
    [GLSPV_OP_SCOPED_MEMORY_BARRIER] = SIDE_EFFECT,
    [GLSPV_OP_MEMORY_BARRIER_ATOMIC_COUNTER] = SIDE_EFFECT,
    [GLSPV_OP_MEMORY_BARRIER_BUFFER] = SIDE_EFFECT,
    [GLSPV_OP_MEMORY_BARRIER_IMAGE] = SIDE_EFFECT,
    [GLSPV_OP_MEMORY_BARRIER_SHARED] = SIDE_EFFECT,
    [GLSPV_OP_GROUP_MEMORY_BARRIER] = SIDE_EFFECT,
    [GLSPV_OP_SUBGROUP_BARRIER] = SIDE_EFFECT,
    [GLSPV_OP_SUBGROUP_MEMORY_BARRIER] = SIDE_EFFECT,
    [GLSPV_OP_SUBGROUP_MEMORY_BARRIER_BUFFER] = SIDE_EFFECT,
    [GLSPV_OP_SUBGROUP_MEMORY_BARRIER_IMAGE] = SIDE_EFFECT,
    [GLSPV_OP_SUBGROUP_MEMORY_BARRIER_SHARED] = SIDE_EFFECT,
    [GLSPV_OP_BARRIER_ARRIVE] = SIDE_EFFECT,
    [GLSPV_OP_BARRIER_WAIT] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_ADD] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_SUBTRACT] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_MIN] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_MAX] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_AND] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_OR] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_XOR] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_EXCHANGE] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_COMPARE_SWAP] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_LOAD] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_STORE] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_INCREMENT] = SIDE_EFFECT,
    [GLSPV_OP_ATOMIC_DECREMENT] = SIDE_EFFECT,
    [GLSPV_OP_IMAGE_STORE] = SIDE_EFFECT,
    [GLSPV_OP_TRACE_RAY] = SIDE_EFFECT,
    [GLSPV_OP_TRACE_RAY_NV] = SIDE_EFFECT,
    [GLSPV_OP_TRACE_RAY_MOTION] = SIDE_EFFECT,
    [GLSPV_OP_REPORT_INTERSECTION] = SIDE_EFFECT,
    [GLSPV_OP_IGNORE_INTERSECTION] = SIDE_EFFECT,
    [GLSPV_OP_IGNORE_INTERSECTION_NV] = SIDE_EFFECT,
    [GLSPV_OP_TERMINATE_RAY] = SIDE_EFFECT,
    [GLSPV_OP_TERMINATE_RAY_NV] = SIDE_EFFECT,
    [GLSPV_OP_EXECUTE_CALLABLE] = SIDE_EFFECT,
    [GLSPV_OP_EXECUTE_CALLABLE_NV] = SIDE_EFFECT,
    [GLSPV_OP_RAY_QUERY_INITIALIZE] = SIDE_EFFECT,
    [GLSPV_OP_RAY_QUERY_TERMINATE] = SIDE_EFFECT,
    [GLSPV_OP_RAY_QUERY_GENERATE_INTERSECTION] = SIDE_EFFECT,
    [GLSPV_OP_RAY_QUERY_CONFIRM_INTERSECTION] = SIDE_EFFECT,
    [GLSPV_OP_RAY_QUERY_PROCEED] = SIDE_EFFECT,
    [GLSPV_OP_HIT_TRACE_RAY] = SIDE_EFFECT,
    [GLSPV_OP_HIT_TRACE_RAY_MOTION] = SIDE_EFFECT,
    [GLSPV_OP_HIT_RECORD_HIT] = SIDE_EFFECT,
    [GLSPV_OP_HIT_RECORD_HIT_MOTION] = SIDE_EFFECT,
    [GLSPV_OP_HIT_RECORD_HIT_WITH_INDEX] = SIDE_EFFECT,
    [GLSPV_OP_HIT_RECORD_HIT_WITH_INDEX_MOTION] = SIDE_EFFECT,
    [GLSPV_OP_HIT_RECORD_MISS] = SIDE_EFFECT,
    [GLSPV_OP_HIT_RECORD_MISS_MOTION] = SIDE_EFFECT,
    [GLSPV_OP_HIT_RECORD_EMPTY] = SIDE_EFFECT,
    [GLSPV_OP_HIT_EXECUTE_SHADER] = SIDE_EFFECT,
    [GLSPV_OP_HIT_ATTRIBUTES] = SIDE_EFFECT,
    [GLSPV_OP_HIT_SET_RECORD_INDEX] = SIDE_EFFECT,
    [GLSPV_OP_HIT_RECORD_FROM_QUERY] = SIDE_EFFECT,
    [GLSPV_OP_HIT_REORDER_EXECUTE] = SIDE_EFFECT,
    [GLSPV_OP_HIT_TRACE_REORDER_EXECUTE] = SIDE_EFFECT,
    [GLSPV_OP_HIT_TRACE_MOTION_REORDER_EXECUTE] = SIDE_EFFECT,
    [GLSPV_OP_REORDER_THREAD] = SIDE_EFFECT,
    [GLSPV_OP_COOPERATIVE_STORE] = SIDE_EFFECT,
    [GLSPV_OP_COOPERATIVE_STORE_TENSOR] = SIDE_EFFECT,
    [GLSPV_OP_VECTOR_STORE] = SIDE_EFFECT,
    [GLSPV_OP_VECTOR_OUTER_PRODUCT] = SIDE_EFFECT,
    [GLSPV_OP_VECTOR_REDUCE_SUM] = SIDE_EFFECT,
    [GLSPV_OP_VECTOR_MATRIX_ACCUMULATE] = SIDE_EFFECT,
    [GLSPV_OP_TENSOR_WRITE] = SIDE_EFFECT,
    [GLSPV_OP_ASSUME] = SIDE_EFFECT,
    [GLSPV_OP_DEBUG_PRINTF] = SIDE_EFFECT,
    [GLSPV_OP_ABORT] = SIDE_EFFECT,
    [GLSPV_OP_INTRINSIC] = SIDE_EFFECT,
};

// The index of the `out` argument of a sparse or footprint function. Only scalars follow it: a bias
// or a gather's component. The texel of a shadow lookup is a scalar too, so its index is counted.
static uint32_t find_texel_output(const struct glspv_node *call)
{
    const struct glspv_image *image = &call->children[0]->type->image;
    if (call->op != GLSPV_OP_TEXTURE || !image->shadow) {
        uint32_t index = call->child_count - 1;
        while (call->children[index]->type->kind == GLSPV_TYPE_SCALAR)
            index--;
        return index;
    }
    bool has_compare_argument = (image->dim == GLSPV_DIM_CUBE && image->arrayed) ||
                                call->children[1]->type->scalar == GLSPV_FLOAT16;
    return 2 + has_compare_argument + (call->flags & GLSPV_TEXTURE_LOD ? 1 : 0) +
           (call->flags & GLSPV_TEXTURE_GRAD ? 2 : 0) +
           (call->flags & GLSPV_TEXTURE_OFFSET ? 1 : 0) +
           (call->flags & GLSPV_TEXTURE_CLAMP ? 1 : 0);
}

bool glspv_is_pure_operation(enum glspv_op op)
{
    return !effects[op].has_side_effect && !effects[op].output_mask;
}

bool glspv_writes_operand(const struct glspv_node *node, uint32_t index)
{
    if (node->kind == GLSPV_NODE_CALL)
        return node->function->parameters[index]->qualifiers.flags & GLSPV_OUT;
    if (node->kind != GLSPV_NODE_OPERATION)
        return node->kind == GLSPV_NODE_ASSIGN && index == 0;
    if (node->op == GLSPV_OP_INTRINSIC)
        return node->intrinsic->forms[index] == GLSPV_OPERAND_POINTER;
    if (node->op == GLSPV_OP_TEXTURE_FOOTPRINT || node->flags & GLSPV_TEXTURE_SPARSE)
        return index == find_texel_output(node);
    return index < CHAR_BIT && effects[node->op].output_mask >> index & 1;
}

static enum glspv_visit_action find_side_effect([[maybe_unused]] void *state,
                                                const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_CALL ||
        (node->kind == GLSPV_NODE_OPERATION && effects[node->op].has_side_effect))
        return GLSPV_VISIT_STOP;
    for (uint32_t i = 0; i < node->child_count; i++)
        if (node->children[i] && glspv_writes_operand(node, i))
            return GLSPV_VISIT_STOP;
    return GLSPV_VISIT_CHILDREN;
}

bool glspv_has_side_effects(const struct glspv_node *node)
{
    return glspv_visit_tree(node, find_side_effect, nullptr);
}
