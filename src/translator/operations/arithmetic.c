// Calculations that do not map directly to one instruction.
#include "translator/code/code.h"
#include "translator/instrumentation/hooks.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

static bool is_matrix(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_MATRIX || type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX;
}

// SPIR-V has linear algebra instructions for matrices, but no component-wise ones.
static glspv_id emit_per_column(struct glspv_translator *translator, const struct glspv_node *node,
                                struct glspv_operands operands)
{
    assert(operands.count <= 2 && node->type->count <= 4);
    glspv_operand columns[4];
    for (uint32_t column = 0; column < node->type->count; column++) {
        glspv_operand column_operands[2];
        for (uint32_t i = 0; i < operands.count; i++) {
            glspv_id value = (glspv_id)operands.items[i];
            column_operands[i] = is_matrix(node->children[i]->type)
                                     ? glspv_emit_extract(translator->builder, value, column)
                                     : value;
        }
        columns[column] =
            glspv_emit_operation(translator, node->op, node->type->scalar,
                                 glspv_get_logical_type(translator, node->type->element),
                                 (struct glspv_operands){column_operands, operands.count, 0});
    }
    return glspv_emit_construct(translator->builder, glspv_get_logical_type(translator, node->type),
                                (struct glspv_operands){columns, node->type->count, 0});
}

// Returns the opcode of a product that is not component-wise, or 0. A scalar operand must be
// `right`.
static uint32_t get_product_opcode(const struct glspv_type *left, const struct glspv_type *right)
{
    if (right->kind == GLSPV_TYPE_SCALAR) {
        bool scales_vector = left->kind != GLSPV_TYPE_SCALAR && glspv_is_float(left->scalar);
        return is_matrix(left) ? SpvOpMatrixTimesScalar
               : scales_vector ? SpvOpVectorTimesScalar
                               : 0;
    }
    if (left->kind == GLSPV_TYPE_MATRIX)
        return right->kind == GLSPV_TYPE_MATRIX ? SpvOpMatrixTimesMatrix : SpvOpMatrixTimesVector;
    return right->kind == GLSPV_TYPE_MATRIX ? SpvOpVectorTimesMatrix : 0;
}

// Emits the instruction for `op`. If `type` is a long vector, scalar operands are replicated to it.
static glspv_id emit_with_broadcast(struct glspv_translator *translator, enum glspv_op op,
                                    enum glspv_scalar scalar, glspv_id type,
                                    struct glspv_operands operands)
{
    struct glspv_builder *builder = translator->builder;
    if (glspv_is_long_vector_id(builder, type) &&
        glspv_get_opcode_info(op)->traits & GLSPV_OPCODE_SPLAT)
        for (uint32_t i = 0; i < operands.count; i++)
            if (!glspv_is_long_vector_id(builder, glspv_get_type_id(builder, operands.items[i])))
                operands.items[i] =
                    glspv_emit_replicate(builder, (glspv_id)operands.items[i], type);
    return glspv_emit_operation(translator, op, scalar, type, operands);
}

static glspv_id emit_multiply(struct glspv_translator *translator, const struct glspv_node *node,
                              glspv_id type, struct glspv_operands operands)
{
    const struct glspv_type *left = node->operands->left->type,
                            *right = node->operands->right->type;
    int first = left->kind == GLSPV_TYPE_SCALAR;
    uint32_t op = first ? get_product_opcode(right, left) : get_product_opcode(left, right);
    if (!op)
        return emit_with_broadcast(translator, node->op, node->type->scalar, type, operands);
    return glspv_emit_pure(translator->builder, op, type,
                           GLSPV_OPS(operands.items[first], operands.items[!first]));
}

// Reduces the components of `vector` with `op`, from left to right.
static glspv_id reduce_components(struct glspv_translator *translator, enum glspv_op op,
                                  enum glspv_scalar scalar, glspv_id vector)
{
    glspv_id result = glspv_resize_vector(translator, vector, 1);
    for (uint32_t i = 1; i < glspv_get_vector_size(translator->builder,
                                                   glspv_get_type_id(translator->builder, vector));
         i++)
        result = glspv_emit_operation(
            translator, op, scalar, glspv_get_type_id(translator->builder, result),
            GLSPV_OPS(result, glspv_emit_extract(translator->builder, vector, i)));
    return result;
}

// Drivers compile dynamically indexed local arrays slowly, so only an array that would take a
// notable share of the limit on expansions is compared in a loop.
enum { MIN_LOOP_SCALAR_COUNT = 64, LOOP_THRESHOLD_DIVISOR = 1024 };

static bool should_compare_in_loop(const struct glspv_translator *translator,
                                   const struct glspv_type *type)
{
    uint32_t scalar_count = glspv_count_scalars(type);
    return type->kind == GLSPV_TYPE_ARRAY && !translator->builder->state.specializing &&
           scalar_count > MIN_LOOP_SCALAR_COUNT &&
           scalar_count > translator->ctx->limits.object_scalars / LOOP_THRESHOLD_DIVISOR;
}

static glspv_id emit_comparison(struct glspv_translator *translator, const struct glspv_type *type,
                                bool equal, glspv_id x, glspv_id y);

// x == y   ->   result = true; for (i = 0; i < length; i++) result = result && x[i] == y[i];
static glspv_id compare_in_loop(struct glspv_translator *translator, const struct glspv_type *type,
                                bool equal, glspv_id x, glspv_id y)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_lvalue result =
        glspv_create_temporary_lvalue(translator, glspv_get_scalar_type(GLSPV_BOOL));
    glspv_store_lvalue(translator, &result, glspv_intern_bool(builder, equal));
    glspv_id values[] = {x, y};
    struct glspv_lvalue copies[2];
    for (int i = 0; i < 2; i++) {
        copies[i] = glspv_create_temporary_lvalue(translator, type);
        glspv_store_lvalue(translator, &copies[i], values[i]);
    }
    struct glspv_counted_loop counter =
        glspv_begin_counted_loop(builder, glspv_intern_uint(builder, type->count));
    for (int i = 0; i < 2; i++) {
        glspv_select_element(translator, &copies[i], counter.index);
        values[i] = glspv_load_lvalue(translator, &copies[i]);
    }
    glspv_id element_result =
        emit_comparison(translator, type->element, equal, values[0], values[1]);
    glspv_id previous_result = glspv_load_lvalue(translator, &result);
    glspv_store_lvalue(translator, &result,
                       glspv_emit_pure(builder, equal ? SpvOpLogicalAnd : SpvOpLogicalOr,
                                       glspv_intern_bool_type(builder),
                                       GLSPV_OPS(previous_result, element_result)));
    glspv_end_counted_loop(builder, counter);
    return glspv_load_lvalue(translator, &result);
}

static glspv_id emit_comparison(struct glspv_translator *translator, const struct glspv_type *type,
                                bool equal, glspv_id x, glspv_id y)
{
    struct glspv_builder *builder = translator->builder;
    enum glspv_op join = equal ? GLSPV_OP_LOGICAL_AND : GLSPV_OP_LOGICAL_OR;
    glspv_id boolean = glspv_intern_bool_type(builder);
    if (type->kind == GLSPV_TYPE_REFERENCE) {
        type = glspv_get_scalar_type(GLSPV_UINT64);
        x = glspv_emit_pure(builder, SpvOpConvertPtrToU, glspv_get_logical_type(translator, type),
                            GLSPV_OPS(x));
        y = glspv_emit_pure(builder, SpvOpConvertPtrToU, glspv_get_logical_type(translator, type),
                            GLSPV_OPS(y));
    }
    bool is_long = type->kind == GLSPV_TYPE_LONG_VECTOR;
    if (is_long || glspv_is_scalar_or_vector(type)) {
        glspv_id component_results = glspv_emit_operation(
            translator, equal ? GLSPV_OP_COMPONENT_EQUAL : GLSPV_OP_COMPONENT_NOT_EQUAL,
            type->scalar,
            glspv_get_logical_type(translator,
                                   glspv_change_component_type(translator->ctx, type, GLSPV_BOOL)),
            GLSPV_OPS(x, y));
        if (!is_long && (type->count == 1 || glspv_is_constant_id(builder, component_results)))
            return reduce_components(translator, join, GLSPV_BOOL, component_results);
        return glspv_emit_pure(builder, equal ? SpvOpAll : SpvOpAny, boolean,
                               GLSPV_OPS(component_results));
    }
    if (!(glspv_is_numeric(type) || glspv_is_aggregate(type)) || type->length ||
        glspv_count_scalars(type) > translator->ctx->limits.object_scalars)
        glspv_raise_error(translator->ctx, builder->state.loc,
                          "values of type '%s' cannot be compared element by element",
                          glspv_get_type_name(translator->ctx, type));
    if (should_compare_in_loop(translator, type))
        return compare_in_loop(translator, type, equal, x, y);
    glspv_count_expansion(translator->builder, type->count);
    glspv_id result = glspv_intern_bool(builder, equal);
    for (uint32_t i = 0; i < type->count; i++) {
        glspv_id left = glspv_emit_extract(builder, x, i);
        glspv_id element_result = emit_comparison(translator, glspv_get_element_type(type, i),
                                                  equal, left, glspv_emit_extract(builder, y, i));
        result = glspv_emit_operation(translator, join, GLSPV_BOOL, boolean,
                                      GLSPV_OPS(result, element_result));
    }
    return result;
}

glspv_id glspv_emit_equality(struct glspv_translator *translator, const struct glspv_type *type,
                             glspv_id x, glspv_id y)
{
    return emit_comparison(translator, type, true, x, y);
}

// Vulkan counts and finds bits only in 32-bit integers, so a 64-bit `value` is processed in two
// halves.
static glspv_id emit_64bit_bit_query(struct glspv_translator *translator,
                                     const struct glspv_node *node, glspv_id value)
{
    struct glspv_builder *builder = translator->builder;
    const struct glspv_type *from = node->operands->operand->type;
    const struct glspv_type *ints = glspv_change_component_type(translator->ctx, from, GLSPV_INT);
    glspv_id type = glspv_get_logical_type(translator, ints);
    glspv_id wide = glspv_get_type_id(builder, value);
    // For a negative x, findMSB(x) is the highest 0 bit, which is findMSB(x ^ x >> 63).
    if (node->op == GLSPV_OP_FIND_MSB && glspv_is_signed(from->scalar)) {
        glspv_id sign =
            glspv_emit_pure(builder, SpvOpShiftRightArithmetic, wide,
                            GLSPV_OPS(value, glspv_get_numeric_constant(translator, ints, 63)));
        value = glspv_emit_pure(builder, SpvOpBitwiseXor, wide, GLSPV_OPS(value, sign));
    }
    glspv_id thirty_two = glspv_get_numeric_constant(translator, ints, 32);
    glspv_id halves[] = {value, glspv_emit_pure(builder, SpvOpShiftRightLogical, wide,
                                                GLSPV_OPS(value, thirty_two))};
    for (int i = 0; i < 2; i++) {
        glspv_id half = glspv_emit_conversion(translator, halves[i], from->scalar, GLSPV_UINT);
        halves[i] = glspv_emit_operation(translator, node->op, GLSPV_UINT, type, GLSPV_OPS(half));
    }
    if (node->op == GLSPV_OP_BIT_COUNT)
        return glspv_emit_pure(builder, SpvOpIAdd, type, GLSPV_OPS(halves[0], halves[1]));
    // findMSB(x) is SMax(findMSB(low), findMSB(high) | 32), and findLSB(x) is the same with UMin. A
    // zero half yields -1, which `| 32` preserves, and which neither SMax nor UMin prefers.
    glspv_id high =
        glspv_emit_pure(builder, SpvOpBitwiseOr, type, GLSPV_OPS(halves[1], thirty_two));
    return glspv_emit_glsl_std(builder,
                               node->op == GLSPV_OP_FIND_MSB ? GLSLstd450SMax : GLSLstd450UMin,
                               type, GLSPV_OPS(halves[0], high));
}

static bool is_bit_operation(enum glspv_op op)
{
    return op == GLSPV_OP_BIT_COUNT || op == GLSPV_OP_FIND_LSB || op == GLSPV_OP_FIND_MSB ||
           op == GLSPV_OP_BITFIELD_EXTRACT || op == GLSPV_OP_BITFIELD_INSERT ||
           op == GLSPV_OP_BITFIELD_REVERSE;
}

// An integer narrower than 32 bits is extended to 32 bits (VUID-RuntimeSpirv-None-10824).
static glspv_id emit_narrow_bit_operation(struct glspv_translator *translator,
                                          const struct glspv_node *node,
                                          struct glspv_operands operands)
{
    const struct glspv_type *from = node->operands->operand->type;
    bool keeps_sign = glspv_is_signed(from->scalar) &&
                      (node->op == GLSPV_OP_FIND_MSB || node->op == GLSPV_OP_BITFIELD_EXTRACT);
    enum glspv_scalar word = keeps_sign ? GLSPV_INT : GLSPV_UINT;
    for (uint32_t i = 0; i < operands.count; i++) {
        enum glspv_scalar operand_scalar = node->children[i]->type->scalar;
        enum glspv_scalar read_as =
            keeps_sign ? operand_scalar : glspv_get_unsigned_scalar(operand_scalar);
        glspv_id value =
            glspv_emit_conversion(translator, (glspv_id)operands.items[i], operand_scalar, read_as);
        operands.items[i] = glspv_emit_conversion(translator, value, read_as, word);
    }
    const struct glspv_type *words = glspv_change_component_type(translator->ctx, from, word);
    glspv_id type = glspv_get_logical_type(translator, words);
    glspv_id result = glspv_emit_operation(translator, node->op, word, type, operands);
    if (node->op == GLSPV_OP_BITFIELD_REVERSE) {
        glspv_id excess = glspv_get_numeric_constant(
            translator, words, 32 - (int)glspv_get_scalar_bit_width(from->scalar));
        result = glspv_emit_pure(translator->builder, SpvOpShiftRightLogical, type,
                                 GLSPV_OPS(result, excess));
    }
    result = glspv_emit_conversion(translator, result, word,
                                   GLSPV_INT); // -1 stays -1 in a result of any width
    return glspv_emit_conversion(translator, result, GLSPV_INT, node->type->scalar);
}

// SPIR-V defines derivatives only for 32-bit floats.
static glspv_id emit_half_derivative(struct glspv_translator *translator,
                                     const struct glspv_node *node, glspv_id value)
{
    if (node->type->scalar == GLSPV_DOUBLE)
        glspv_raise_error(
            translator->ctx, &node->loc,
            "SPIR-V does not support derivatives of doubles ('%s'); convert to float first",
            glspv_get_type_name(translator->ctx, node->type));
    glspv_id wide = glspv_emit_conversion(translator, value, GLSPV_FLOAT16, GLSPV_FLOAT);
    wide = glspv_emit_operation(translator, node->op, GLSPV_FLOAT,
                                glspv_get_type_id(translator->builder, wide), GLSPV_OPS(wide));
    return glspv_emit_conversion(translator, wide, GLSPV_FLOAT, GLSPV_FLOAT16);
}

// bfloat16 has no multiplication, so a scalar operand becomes a vector whose second component is
// zero.
static glspv_id emit_bfloat16_dot(struct glspv_translator *translator, glspv_id type,
                                  struct glspv_operands operands)
{
    glspv_require_capability(translator->builder, SpvCapabilityBFloat16DotProductKHR);
    for (uint32_t i = 0; i < operands.count; i++) {
        if (glspv_get_type_id(translator->builder, operands.items[i]) != type)
            continue;
        glspv_id pair = glspv_get_numeric_type_id(translator, GLSPV_BFLOAT16, 2);
        operands.items[i] = glspv_emit_construct(
            translator->builder, pair,
            GLSPV_OPS(operands.items[i], glspv_intern_zero(translator->builder, type)));
    }
    return glspv_emit_pure(translator->builder, SpvOpDot, type, operands);
}

// The signed operand of OpSUDot must be first.
glspv_id glspv_translate_integer_dot(struct glspv_translator *translator,
                                     const struct glspv_node *node)
{
    static const uint16_t opcodes[2][3] = {{SpvOpUDot, SpvOpSUDot, SpvOpSDot},
                                           {SpvOpUDotAccSat, SpvOpSUDotAccSat, SpvOpSDotAccSat}};
    const struct glspv_type *left = node->children[0]->type, *right = node->children[1]->type;
    struct glspv_operands operands = glspv_translate_operands(translator, node, 0);
    bool packed = left->kind == GLSPV_TYPE_SCALAR,
         bytes = left->count == 4 && glspv_get_scalar_bit_width(left->scalar) == 8;
    if (!glspv_is_signed(left->scalar) && glspv_is_signed(right->scalar)) {
        glspv_operand first = operands.items[0];
        operands.items[0] = operands.items[1];
        operands.items[1] = first;
    }
    if (packed)
        glspv_push_operand(translator->builder, &operands,
                           GLSPV_LITERAL(SpvPackedVectorFormatPackedVectorFormat4x8Bit));
    glspv_require_capability(translator->builder, SpvCapabilityDotProduct);
    glspv_require_capability(translator->builder, packed  ? SpvCapabilityDotProductInput4x8BitPacked
                                                  : bytes ? SpvCapabilityDotProductInput4x8Bit
                                                          : SpvCapabilityDotProductInputAll);
    uint32_t op = opcodes[node->child_count > 2]
                         [glspv_is_signed(left->scalar) + glspv_is_signed(right->scalar)];
    return glspv_emit_pure(translator->builder, op, glspv_get_logical_type(translator, node->type),
                           operands);
}

static glspv_id emit_unchecked_calculation(struct glspv_translator *translator,
                                           const struct glspv_node *node,
                                           struct glspv_operands operands)
{
    const glspv_operand *x = operands.items;
    const struct glspv_type *first = node->child_count ? node->operands->operand->type : node->type;
    glspv_id type = glspv_get_logical_type(translator, node->type);
    enum glspv_op op = node->op;
    uint32_t traits = glspv_get_opcode_info(op)->traits;
    if (op == GLSPV_OP_MULTIPLY)
        return emit_multiply(translator, node, type, operands);
    if (op == GLSPV_OP_EQUAL || op == GLSPV_OP_NOT_EQUAL)
        return emit_comparison(translator, first, op == GLSPV_OP_EQUAL, (glspv_id)x[0],
                               (glspv_id)x[1]);
    if (traits & GLSPV_OPCODE_OPERATOR && node->type->kind == GLSPV_TYPE_MATRIX)
        return emit_per_column(translator, node, operands);
    for (uint32_t i = 0; node->type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX && i < node->child_count;
         i++)
        if (node->children[i]->type->kind == GLSPV_TYPE_SCALAR)
            operands.items[i] = glspv_emit_construct(translator->builder, type, GLSPV_OPS(x[i]));
    const struct glspv_node *weight = op == GLSPV_OP_MIX ? node->children[2] : nullptr;
    if (weight && weight->type->scalar == GLSPV_BOOL)
        return glspv_emit_select(translator->builder, (glspv_id)x[2], (glspv_id)x[1],
                                 (glspv_id)x[0]);
    if (op == GLSPV_OP_DOT && first->scalar == GLSPV_BFLOAT16)
        return emit_bfloat16_dot(translator, type, operands);
    if (op == GLSPV_OP_DOT && (first->kind == GLSPV_TYPE_SCALAR || !glspv_is_float(first->scalar)))
        return reduce_components(translator, GLSPV_OP_ADD, first->scalar,
                                 glspv_emit_operation(translator, GLSPV_OP_MULTIPLY, first->scalar,
                                                      glspv_get_logical_type(translator, first),
                                                      operands));
    if ((op == GLSPV_OP_BIT_COUNT || op == GLSPV_OP_FIND_LSB || op == GLSPV_OP_FIND_MSB) &&
        glspv_get_scalar_bit_width(first->scalar) == 64)
        return glspv_emit_conversion(translator,
                                     emit_64bit_bit_query(translator, node, (glspv_id)x[0]),
                                     GLSPV_INT, node->type->scalar);
    if (is_bit_operation(op) && glspv_get_scalar_bit_width(first->scalar) < 32)
        return emit_narrow_bit_operation(translator, node, operands);
    if (traits & GLSPV_OPCODE_DERIVATIVE && first->scalar != GLSPV_FLOAT)
        return emit_half_derivative(translator, node, (glspv_id)x[0]);
    if (op == GLSPV_OP_BITCAST && glspv_get_type_id(translator->builder, x[0]) == type)
        return (glspv_id)x[0];
    return emit_with_broadcast(translator, op, first->scalar, type, operands);
}

glspv_id glspv_emit_calculation(struct glspv_translator *translator, const struct glspv_node *node,
                                struct glspv_operands operands)
{
    return translator->checks ? glspv_instrument_calculation(translator, node, operands,
                                                             emit_unchecked_calculation)
                              : emit_unchecked_calculation(translator, node, operands);
}

static glspv_id emit_two_results(struct glspv_translator *translator, const struct glspv_node *node,
                                 struct glspv_operands inputs)
{
    const struct glspv_type *type = node->operands->operand->type;
    glspv_id first = glspv_get_logical_type(translator, type);
    if (node->op == GLSPV_OP_FREXP)
        return glspv_emit_glsl_std(
            translator->builder, GLSLstd450FrexpStruct,
            glspv_get_pair_type(
                translator, first,
                glspv_get_logical_type(
                    translator, glspv_change_component_type(translator->ctx, type, GLSPV_INT))),
            inputs);
    if (node->op == GLSPV_OP_MODF)
        return glspv_emit_glsl_std(translator->builder, GLSLstd450ModfStruct,
                                   glspv_get_pair_type(translator, first, first), inputs);
    return glspv_emit_operation(translator, node->op, type->scalar,
                                glspv_get_pair_type(translator, first, first), inputs);
}

// modf, frexp and the extended integer operations return a struct, whose second member is stored in
// the first `out` argument. Its first member is the result, or is stored in a second `out`
// argument.
glspv_id glspv_translate_two_results(struct glspv_translator *translator,
                                     const struct glspv_node *node)
{
    uint32_t input_count = node->op == GLSPV_OP_MODF || node->op == GLSPV_OP_FREXP ? 1 : 2;
    assert(node->child_count > input_count && node->child_count <= input_count + 2);
    glspv_operand inputs[2];
    struct glspv_lvalue outputs[2];
    for (uint32_t i = 0; i < input_count; i++)
        inputs[i] = glspv_translate_expression(translator, node->children[i]);
    for (uint32_t i = input_count; i < node->child_count; i++)
        outputs[i - input_count] = glspv_translate_lvalue(translator, node->children[i]);
    translator->builder->state.relaxed_precision = false;
    glspv_id pair =
        emit_two_results(translator, node, (struct glspv_operands){inputs, input_count, 0});
    glspv_id second = glspv_emit_extract(translator->builder, pair, 1);
    const struct glspv_node *exponent = node->op == GLSPV_OP_FREXP ? node->children[1] : nullptr;
    if (exponent)
        second = glspv_emit_conversion(translator, second, GLSPV_INT, exponent->type->scalar);
    glspv_store_lvalue(translator, &outputs[0], second);
    if (node->op != GLSPV_OP_MULTIPLY_EXTENDED)
        return glspv_emit_extract(translator->builder, pair, 0);
    glspv_store_lvalue(translator, &outputs[1], glspv_emit_extract(translator->builder, pair, 0));
    return 0;
}
