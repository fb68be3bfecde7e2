// Algebraic identities. Only those that hold for every value apply to floating-point numbers.
#include "optimizer/fold.h"

enum { FLOAT_ONE = 0x3f800000 };

// An operation with one constant operand, which yields the other operand or the constant.
static const struct identity {
    uint16_t op;
    bool is_commutative, yields_constant;
    uint32_t constant;
} identities[] = {
    {SpvOpIAdd, true, false, 0},
    {SpvOpISub, false, false, 0},
    {SpvOpIMul, true, false, 1},
    {SpvOpIMul, true, true, 0},
    {SpvOpUDiv, false, false, 1},
    {SpvOpSDiv, false, false, 1},
    {SpvOpFMul, true, false, FLOAT_ONE},
    {SpvOpFDiv, false, false, FLOAT_ONE},
    {SpvOpVectorTimesScalar, false, false, FLOAT_ONE},
    {SpvOpLogicalAnd, true, false, 1},
    {SpvOpLogicalAnd, true, true, 0},
    {SpvOpLogicalOr, true, false, 0},
    {SpvOpLogicalOr, true, true, 1},
    {SpvOpBitwiseAnd, true, true, 0},
    {SpvOpBitwiseOr, true, false, 0},
    {SpvOpBitwiseXor, true, false, 0},
    {SpvOpShiftLeftLogical, false, false, 0},
    {SpvOpShiftRightLogical, false, false, 0},
    {SpvOpShiftRightArithmetic, false, false, 0},
};

// Returns true and sets `bits` for a scalar constant, or a constant vector with equal components.
static bool get_uniform_bits(const struct glspv_builder *builder, glspv_id id, uint64_t *bits)
{
    const struct glspv_instruction *constant = glspv_get_instruction(builder, id);
    if (constant->op != SpvOpConstantComposite)
        return glspv_get_constant_bits(builder, id, bits);
    for (uint32_t i = 1; i < constant->operand_count; i++)
        if (constant->operands[i] != constant->operands[0])
            return false;
    return glspv_get_vector_size(builder, constant->type) > 1 &&
           glspv_get_constant_bits(builder, constant->operands[0], bits);
}

static bool is_single_precision(const struct glspv_builder *builder, glspv_id type)
{
    return glspv_get_operand(builder, glspv_get_scalar_type_id(builder, type), 0) == 32;
}

static glspv_id fold_constant_operand(const struct glspv_builder *builder,
                                      const struct glspv_instruction *instruction, uint32_t side)
{
    uint64_t bits = 0;
    if (!get_uniform_bits(builder, instruction->operands[side], &bits) ||
        (bits > 1 && bits != FLOAT_ONE))
        return 0;
    for (size_t i = 0; i < GLSPV_COUNT(identities); i++) {
        const struct identity *identity = &identities[i];
        glspv_id result = instruction->operands[identity->yields_constant ? side : 1 - side];
        if (identity->op == instruction->op && identity->constant == bits &&
            (side == 1 || identity->is_commutative) &&
            glspv_get_type_id(builder, result) == instruction->type &&
            (bits != FLOAT_ONE || is_single_precision(builder, instruction->type)))
            return result;
    }
    return 0;
}

static glspv_id fold_select(const struct glspv_builder *builder, const uint32_t *operands)
{
    uint64_t is_true = 0;
    if (get_uniform_bits(builder, operands[0], &is_true))
        return operands[is_true ? 1 : 2];
    return operands[1] == operands[2] ? operands[1] : 0;
}

static glspv_id fold_reduction(struct glspv_builder *builder,
                               const struct glspv_instruction *reduction)
{
    const struct glspv_instruction *vector = glspv_get_instruction(builder, reduction->operands[0]);
    if (vector->op != SpvOpConstantComposite)
        return 0;
    bool is_any = reduction->op == SpvOpAny;
    for (uint32_t i = 0; i < vector->operand_count; i++)
        if ((glspv_get_opcode(builder, vector->operands[i]) == SpvOpConstantTrue) == is_any)
            return vector->operands[i];
    return glspv_intern_bool(builder, !is_any);
}

static glspv_id fold_dynamic_extract(struct glspv_value_table *table, const uint32_t *operands)
{
    const struct glspv_builder *builder = table->builder;
    uint64_t index = 0;
    if (!glspv_get_constant_bits(builder, operands[1], &index) ||
        index >= glspv_get_constituent_count(builder, glspv_get_type_id(builder, operands[0])))
        return 0;
    return glspv_fold_extract(table, operands[0], (uint32_t)index);
}

// For an input `v`, `v.x` and `v.y` become extracts from one load. With only a storage capability,
// an 8- or 16-bit vector can't be taken apart.
static glspv_id widen_input_load(struct glspv_value_table *table,
                                 const struct glspv_instruction *load)
{
    const struct glspv_builder *builder = table->builder;
    const struct glspv_instruction *chain = glspv_get_instruction(builder, load->operands[0]);
    uint64_t index = 0;
    if (chain->op != SpvOpAccessChain || chain->operand_count != 2 ||
        glspv_get_pointer_storage(builder, chain->id) != SpvStorageClassInput ||
        glspv_get_contents(builder, load->type) ||
        !glspv_get_constant_bits(builder, chain->operands[1], &index))
        return 0;
    glspv_id type = glspv_get_pointee_type(builder, glspv_get_type_id(builder, chain->operands[0]));
    if (glspv_get_opcode(builder, type) != SpvOpTypeVector ||
        index >= glspv_get_vector_size(builder, type))
        return 0;
    return glspv_fold_extract(
        table, glspv_number_operation(table, SpvOpLoad, type, GLSPV_OPS(chain->operands[0])),
        (uint32_t)index);
}

// `!!x`, and a cast or a copy back to the type that a value came from.
static glspv_id fold_inverse(const struct glspv_builder *builder,
                             const struct glspv_instruction *instruction)
{
    const struct glspv_instruction *operand =
        glspv_get_instruction(builder, instruction->operands[0]);
    return operand->op == instruction->op &&
                   glspv_get_type_id(builder, operand->operands[0]) == instruction->type
               ? operand->operands[0]
               : 0;
}

glspv_id glspv_fold_identity(struct glspv_value_table *table,
                             const struct glspv_instruction *instruction)
{
    struct glspv_builder *builder = table->builder;
    switch (instruction->op) {
    case SpvOpLoad:
        return widen_input_load(table, instruction);
    case SpvOpSelect:
        return fold_select(builder, instruction->operands);
    case SpvOpAny:
    case SpvOpAll:
        return fold_reduction(builder, instruction);
    case SpvOpVectorExtractDynamic:
        return fold_dynamic_extract(table, instruction->operands);
    case SpvOpBitcast:
    case SpvOpLogicalNot:
    case SpvOpCopyLogical:
        return fold_inverse(builder, instruction);
    default:
        break;
    }
    if (!glspv_is_foldable_opcode(instruction->op) || instruction->operand_count != 2)
        return 0;
    glspv_id result = fold_constant_operand(builder, instruction, 1);
    return result ? result : fold_constant_operand(builder, instruction, 0);
}
