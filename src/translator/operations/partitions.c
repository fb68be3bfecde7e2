// Emulation of partitioned subgroup operations by helper functions. Each iteration of their loop
// processes the partition of the first active invocation, which then exits the loop:
//
//   for (done = false; !done;) {
//       done = key == subgroupBroadcastFirst(key) || subgroupElect();
//       result = subgroupBallot(done);          // to partition by the key, or
//       result = subgroupAdd(done ? value : 0); // to reduce where the key is a ballot
//   }
//
// The operation is outside any branch, so it needs no reconvergence guarantee. The election makes a
// NaN, which equals nothing, a separate partition. The test is at the top of the loop because in
// Mesa 22 no invocation exits a final do-while early.
#include "translator/operations/operations.h"
#include "translator/types/types.h"

#include <math.h>

static uint64_t get_identity_bits(enum glspv_op op, enum glspv_scalar scalar)
{
    uint64_t ones = UINT64_MAX >> (64 - glspv_get_scalar_bit_width(scalar));
    if (glspv_is_float(scalar))
        return glspv_encode_float(scalar, op == GLSPV_OP_SUBGROUP_MIN        ? INFINITY
                                          : op == GLSPV_OP_SUBGROUP_MAX      ? -INFINITY
                                          : op == GLSPV_OP_SUBGROUP_MULTIPLY ? 1.0
                                                                             : 0.0);
    if (op == GLSPV_OP_SUBGROUP_MIN)
        return glspv_is_signed(scalar) ? ones >> 1 : ones;
    if (op == GLSPV_OP_SUBGROUP_MAX)
        return glspv_is_signed(scalar) ? (ones >> 1) + 1 : 0;
    return op == GLSPV_OP_SUBGROUP_AND ? ones : op == GLSPV_OP_SUBGROUP_MULTIPLY;
}

static glspv_id is_in_first_partition(struct glspv_translator *translator,
                                      const struct glspv_type *type, glspv_id key)
{
    glspv_id boolean = glspv_intern_bool_type(translator->builder);
    glspv_id first = glspv_emit_subgroup_operation(
        translator, GLSPV_OP_SUBGROUP_BROADCAST_FIRST, 0, type->scalar,
        glspv_get_type_id(translator->builder, key), GLSPV_OPS(key));
    glspv_id same = glspv_emit_equality(translator, type, key, first);
    if (!glspv_is_float(type->scalar))
        return same;
    glspv_id elected = glspv_emit_subgroup_operation(translator, GLSPV_OP_SUBGROUP_ELECT, 0,
                                                     GLSPV_BOOL, boolean, GLSPV_NO_OPS);
    return glspv_emit_pure(translator->builder, SpvOpLogicalOr, boolean, GLSPV_OPS(same, elected));
}

static glspv_id define_helper(struct glspv_translator *translator, const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    const struct glspv_type *type = node->operands->operand->type;
    uint32_t key = node->child_count - 1;
    struct glspv_operands types = GLSPV_OPS(glspv_get_logical_type(translator, type),
                                            glspv_get_numeric_type_id(translator, GLSPV_UINT, 4));
    types.count = node->child_count;
    glspv_id result_type = glspv_get_logical_type(translator, node->type);
    struct glspv_spirv_function *spirv_function =
        glspv_declare_spirv_function(builder, result_type, types);
    glspv_emit_debug_name(translator, glspv_get_spirv_function_id(spirv_function), GLSPV_NO_MEMBER,
                          key ? "reduce_partition" : "partition");

    glspv_begin_spirv_function(builder, spirv_function);
    glspv_id boolean = glspv_intern_bool_type(builder);
    glspv_id done = glspv_add_local_variable(builder, boolean, glspv_intern_zero(builder, boolean));
    glspv_id saved_result =
        glspv_add_local_variable(builder, result_type, glspv_intern_zero(builder, result_type));
    glspv_begin_loop(builder, GLSPV_OPS(GLSPV_LITERAL(SpvLoopControlMaskNone)));
    glspv_begin_loop_body(builder, glspv_emit_pure(builder, SpvOpLogicalNot, boolean,
                                                   GLSPV_OPS(glspv_read_variable(builder, done))));
    glspv_id in_partition = is_in_first_partition(translator, node->children[key]->type,
                                                  glspv_get_parameter_id(spirv_function, key));
    glspv_id result = 0;
    if (key) {
        glspv_id identity =
            glspv_intern_constant(builder, result_type, get_identity_bits(node->op, type->scalar));
        glspv_id value = glspv_emit_select(builder, in_partition,
                                           glspv_get_parameter_id(spirv_function, 0), identity);
        result = glspv_emit_subgroup_operation(translator, node->op,
                                               node->flags & ~(uint32_t)GLSPV_GROUP_PARTITIONED,
                                               type->scalar, result_type, GLSPV_OPS(value));
    } else {
        result = glspv_emit_subgroup_operation(translator, GLSPV_OP_SUBGROUP_BALLOT, 0, GLSPV_BOOL,
                                               result_type, GLSPV_OPS(in_partition));
    }
    glspv_write_variable(builder, done, in_partition);
    glspv_write_variable(builder, saved_result, result);
    glspv_begin_continuing(builder);
    glspv_end_loop(builder, 0);
    glspv_emit_terminator(builder, SpvOpReturnValue,
                          GLSPV_OPS(glspv_read_variable(builder, saved_result)));
    glspv_end_spirv_function(builder);
    return glspv_get_spirv_function_id(spirv_function);
}

glspv_id glspv_emulate_partitioned_operation(struct glspv_translator *translator,
                                             const struct glspv_node *node,
                                             struct glspv_operands operands)
{
    uint64_t variant = (uint64_t)node->op << 32 | node->flags;
    glspv_id *helper =
        glspv_get_memo_slot(translator, GLSPV_MEMO_PARTITION, variant,
                            glspv_get_type_id(translator->builder, operands.items[0]));
    if (!*helper)
        *helper = define_helper(translator, node);
    struct glspv_builder *builder = translator->builder;
    return glspv_emit_call(
        builder, builder->functions.items[glspv_get_instruction(builder, *helper)->function_index],
        operands);
}
