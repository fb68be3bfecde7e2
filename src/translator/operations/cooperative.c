// Built-in functions and conversions of cooperative matrices and vectors. Most return their result
// in an `out` argument, and order their SPIR-V operands differently from GLSL.
#include "translator/code/code.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

#include <limits.h>

struct call {
    struct glspv_translator *translator;
    const struct glspv_node *node;
    glspv_operand *x; // each argument's value, pointer or function
    struct glspv_lvalue output, memory;
    const struct glspv_type *output_type; // of the `out` argument, or NULL
    glspv_id guard;                       // of the pointers
    bool calls;                           // an argument is a callback function
};

// Returns the result, or 0.
typedef glspv_id emitter(struct call *call);

static const struct glspv_type *get_argument_type(const struct call *call, uint32_t index)
{
    return call->node->children[index]->type;
}

static glspv_id get_result_type(const struct call *call)
{
    return glspv_get_logical_type(call->translator,
                                  call->output_type ? call->output_type : call->node->type);
}

static glspv_id emit_call_instruction(const struct call *call, struct glspv_operands operands)
{
    return glspv_emit_opcode(call->translator, glspv_get_opcode_info(call->node->op), GLSPV_UINT,
                             get_result_type(call), operands);
}

static struct glspv_operands get_arguments_from(const struct call *call, uint32_t first)
{
    return (struct glspv_operands){call->x + first, call->node->child_count - first, 0};
}

static struct glspv_operands append_memory_operands(const struct call *call,
                                                    struct glspv_operands operands,
                                                    enum glspv_access access)
{
    struct glspv_operands all = {};
    glspv_push_operands(call->translator->builder, &all, operands);
    glspv_push_operands(call->translator->builder, &all,
                        glspv_build_memory_operands(call->translator, &call->memory, access));
    return all;
}

// Translates argument `index`, which SPIR-V requires to be a constant or specialization constant.
static glspv_id translate_constant_argument(const struct call *call, uint32_t index)
{
    return glspv_translate_constant_expression(call->translator, call->node->children[index]);
}

static void check_dimension(const struct call *call, enum glspv_matrix_parameter dimension,
                            uint32_t multiple)
{
    const struct glspv_node *size = get_argument_type(call, 0)->parameters[dimension];
    if (size->kind == GLSPV_NODE_CONSTANT && *size->scalars % multiple)
        glspv_raise_error(call->translator->ctx, &call->node->loc,
                          "%s count %u must be a multiple of %u in this blocked layout",
                          dimension == GLSPV_ROWS ? "row" : "column", (uint32_t)*size->scalars,
                          multiple);
}

// SPV_ARM_cooperative_matrix_layouts: a block is 4 rows of 16 bytes, and the stride is the number
// of interleaved blocks.
static void check_blocked_layout(const struct call *call, bool is_row_blocked)
{
    struct glspv_translator *translator = call->translator;
    glspv_id stride_id = (glspv_id)call->x[3];
    uint64_t stride = 1; // that of a specialization constant is unknown
    glspv_get_constant_bits(translator->builder, stride_id, &stride);
    if (!glspv_is_constant_id(translator->builder, stride_id) ||
        (stride != 1 && stride != 2 && stride != 4))
        glspv_raise_error(
            translator->ctx, &call->node->loc,
            "the stride of a blocked layout must be a constant of value 1, 2 or 4, not %s",
            glspv_is_constant_id(translator->builder, stride_id)
                ? glspv_format_string(translator->ctx, "%llu", (unsigned long long)stride)
                : "a run-time value");
    uint32_t block_column_count =
        128 / glspv_get_scalar_bit_width(get_argument_type(call, 0)->scalar);
    check_dimension(call, GLSPV_ROWS, 4 * (is_row_blocked ? 1 : (uint32_t)stride));
    check_dimension(call, GLSPV_COLUMNS,
                    block_column_count * (is_row_blocked ? (uint32_t)stride : 1));
}

// matrix, array, element, stride, layout
static glspv_id emit_matrix_access(struct call *call)
{
    struct glspv_builder *builder = call->translator->builder;
    const glspv_operand *arguments = call->x;
    bool khr = glspv_is_khr_matrix(get_argument_type(call, 0));
    glspv_id layout = translate_constant_argument(call, 4);
    uint64_t known = 0;
    if (khr && glspv_get_constant_bits(builder, layout, &known) &&
        (known == SpvCooperativeMatrixLayoutRowBlockedInterleavedARM ||
         known == SpvCooperativeMatrixLayoutColumnBlockedInterleavedARM)) {
        check_blocked_layout(call, known == SpvCooperativeMatrixLayoutRowBlockedInterleavedARM);
        glspv_require_capability(builder, SpvCapabilityCooperativeMatrixLayoutsARM);
    }
    glspv_operand first = khr ? layout : arguments[3], second = khr ? arguments[3] : layout;
    if (call->node->op == GLSPV_OP_COOPERATIVE_STORE)
        return glspv_emit_effect(
            builder, khr ? SpvOpCooperativeMatrixStoreKHR : SpvOpCooperativeMatrixStoreNV, 0,
            append_memory_operands(call, GLSPV_OPS(arguments[1], arguments[0], first, second),
                                   GLSPV_ACCESS_WRITE));
    struct glspv_operands operands =
        append_memory_operands(call, GLSPV_OPS(arguments[1], first, second), GLSPV_ACCESS_READ);
    return glspv_emit_ordered(builder,
                              khr ? SpvOpCooperativeMatrixLoadKHR : SpvOpCooperativeMatrixLoadNV,
                              get_result_type(call), operands);
}

static glspv_id emit_multiply_add(struct call *call)
{
    const struct glspv_node *node = call->node;
    uint32_t mask = node->child_count > 3
                        ? glspv_evaluate_constant_word(call->translator, node->children[3])
                        : 0;
    for (uint32_t i = 0; i < 4; i++) // the low bits mark which of A, B, C and the result are signed
        mask |= (uint32_t)glspv_is_signed((i < 3 ? node->children[i] : node)->type->scalar) << i;
    bool khr = glspv_is_khr_matrix(node->type);
    struct glspv_operands operands =
        GLSPV_OPS(call->x[0], call->x[1], call->x[2], GLSPV_LITERAL(mask));
    operands.count -= !khr || !mask;
    return glspv_emit_ordered(call->translator->builder,
                              khr ? SpvOpCooperativeMatrixMulAddKHR
                                  : SpvOpCooperativeMatrixMulAddNV,
                              get_result_type(call), operands);
}

// matrix, array, element, layout, [view], [decoder, [decoder of vectors]]
static glspv_id emit_tensor_access(struct call *call)
{
    struct glspv_builder *builder = call->translator->builder;
    bool loads = call->node->op == GLSPV_OP_COOPERATIVE_LOAD_TENSOR;
    glspv_operand matrix = loads ? glspv_load_lvalue(call->translator, &call->output) : call->x[0];
    struct glspv_operands operands =
        append_memory_operands(call, GLSPV_OPS(call->x[1], matrix, call->x[3]),
                               loads ? GLSPV_ACCESS_READ : GLSPV_ACCESS_WRITE);
    if (operands.count == 3) // the memory operands are mandatory here
        glspv_push_operand(builder, &operands, GLSPV_LITERAL(SpvMemoryAccessMaskNone));
    uint32_t mask = 0;
    for (uint32_t i = 4; i < call->node->child_count; i++) {
        if (get_argument_type(call, i)->kind == GLSPV_TYPE_TENSOR_VIEW) {
            mask |= SpvTensorAddressingOperandsTensorViewMask;
        } else if (mask & SpvTensorAddressingOperandsDecodeFuncMask) {
            mask |= SpvTensorAddressingOperandsDecodeVectorFuncMask;
            glspv_require_capability(builder, SpvCapabilityCooperativeMatrixDecodeVectorNV);
        } else {
            mask |= SpvTensorAddressingOperandsDecodeFuncMask;
            glspv_require_capability(builder, SpvCapabilityCooperativeMatrixBlockLoadsNV);
        }
    }
    glspv_push_operand(builder, &operands, GLSPV_LITERAL(mask));
    glspv_push_operands(builder, &operands, get_arguments_from(call, 4));
    return emit_call_instruction(call, operands);
}

// NV and EXT share these two instructions and their capabilities.
static glspv_id apply_function(struct call *call)
{
    glspv_require_spirv_extension(call->translator->builder,
                                  call->node->flags & GLSPV_COOPERATIVE_EXT
                                      ? "SPV_EXT_cooperative_matrix_maintenance1"
                                      : "SPV_NV_cooperative_matrix2");
    if (call->node->op == GLSPV_OP_COOPERATIVE_REDUCE)
        call->x[2] =
            GLSPV_LITERAL(glspv_evaluate_constant_word(call->translator, call->node->children[2]));
    return emit_call_instruction(call, get_arguments_from(call, 1));
}

static glspv_id emit_transpose(struct call *call)
{
    if (!(call->node->flags & GLSPV_COOPERATIVE_EXT))
        return emit_call_instruction(call, get_arguments_from(call, 1));
    glspv_require_matrix_conversions(call->translator, true);
    return glspv_emit_decorated_conversion(call->translator, (glspv_id)call->x[1],
                                           get_argument_type(call, 1), get_argument_type(call, 0),
                                           SpvDecorationCooperativeMatrixTransposeEXT);
}

glspv_id glspv_convert_matrix(struct glspv_translator *translator, glspv_id value,
                              const struct glspv_type *from, const struct glspv_type *to,
                              uint32_t decoration)
{
    bool changes_use =
        glspv_is_khr_matrix(to) &&
        glspv_translate_constant_expression(translator, from->parameters[GLSPV_USE]) !=
            glspv_translate_constant_expression(translator, to->parameters[GLSPV_USE]);
    if (changes_use) {
        // NV's capability only converts from an accumulator.
        uint32_t use = glspv_evaluate_constant_word(translator, from->parameters[GLSPV_USE]);
        bool names_extension = glspv_is_extension_enabled_in_unit(
            translator->unit, "GL_EXT_cooperative_matrix_maintenance1");
        glspv_require_matrix_conversions(translator,
                                         use != GLSPV_USE_ACCUMULATOR || names_extension);
    }
    return changes_use || decoration
               ? glspv_emit_decorated_conversion(translator, value, from, to, decoration)
               : glspv_emit_conversion(translator, value, from->scalar, to->scalar);
}

static glspv_id emit_saturated_conversion(struct call *call)
{
    const struct glspv_type *to = get_argument_type(call, 0);
    return (to->kind == GLSPV_TYPE_COOPERATIVE_MATRIX ? glspv_convert_matrix
                                                      : glspv_emit_decorated_conversion)(
        call->translator, (glspv_id)call->x[1], get_argument_type(call, 1), to,
        SpvDecorationSaturatedToLargestFloat8NormalConversionEXT);
}

// Passes all arguments in order, except a final one that receives the result.
static glspv_id emit_in_order(struct call *call)
{
    return emit_call_instruction(
        call, (struct glspv_operands){call->x,
                                      call->node->child_count - (call->output.type != nullptr), 0});
}

static glspv_id load_vector(struct call *call)
{
    return emit_call_instruction(
        call, append_memory_operands(call, get_arguments_from(call, 1), GLSPV_ACCESS_READ));
}

static glspv_id store_vector(struct call *call)
{
    return emit_call_instruction(
        call, append_memory_operands(call, GLSPV_OPS(call->x[1], call->x[2], call->x[0]),
                                     GLSPV_ACCESS_WRITE));
}

// The Cooperative Matrix Operands of a product's input, bias and result.
enum { INPUT_SIGNED = 2, BIAS_SIGNED = 4, RESULT_SIGNED = 8 };

static uint32_t get_signed_bit(const struct call *call, uint32_t index, uint32_t bit)
{
    return glspv_is_signed(get_argument_type(call, index)->scalar) ? bit : 0;
}

// `mask` describes the input and the bias. The result is argument 0.
static glspv_id emit_vector_product(const struct call *call, uint32_t mask)
{
    struct glspv_operands operands = get_arguments_from(call, 1);
    mask |= get_signed_bit(call, 0, RESULT_SIGNED);
    if (mask)
        glspv_push_operand(call->translator->builder, &operands, GLSPV_LITERAL(mask));
    return emit_call_instruction(call, operands);
}

static glspv_id multiply_vector(struct call *call)
{
    return emit_vector_product(call, get_signed_bit(call, 1, INPUT_SIGNED));
}

// result, matrix, input, interpretation, [bias]
static glspv_id multiply_vector_matrix(struct call *call)
{
    bool has_bias = call->node->op == GLSPV_OP_VECTOR_MATRIX_MULTIPLY_ADD;
    call->x[3] = translate_constant_argument(call, 3);
    return emit_vector_product(call, get_signed_bit(call, 2, INPUT_SIGNED) |
                                         (has_bias ? get_signed_bit(call, 4, BIAS_SIGNED) : 0));
}

// matrix, array, element, stride, layout, transpose
static glspv_id load_vector_matrix(struct call *call)
{
    glspv_id layout = translate_constant_argument(call, 4);
    return emit_call_instruction(
        call, GLSPV_OPS(call->x[1], layout, translate_constant_argument(call, 5), call->x[3]));
}

// accumulator, a, b
static glspv_id emit_outer_product(struct call *call)
{
    return emit_call_instruction(call, get_arguments_from(call, 1));
}

// accumulator, array, element, stride, layout
static glspv_id accumulate_vector_matrix(struct call *call)
{
    return emit_call_instruction(
        call, GLSPV_OPS(call->x[1], call->x[0], translate_constant_argument(call, 4), call->x[3]));
}

// a, b, array, offset, stride, layout, interpretation
static glspv_id add_outer_product(struct call *call)
{
    const glspv_operand *arguments = call->x;
    glspv_id layout = translate_constant_argument(call, 5);
    return emit_call_instruction(
        call, GLSPV_OPS(arguments[2], arguments[3], arguments[0], arguments[1], layout,
                        translate_constant_argument(call, 6), arguments[4]));
}

static glspv_id emit_vector_reduce_sum(struct call *call)
{
    return emit_call_instruction(call, GLSPV_OPS(call->x[1], call->x[2], call->x[0]));
}

static const struct form {
    emitter *emit;
    uint8_t arrays;  // the arguments that are arrays in memory, a bit for each; an offset follows
    bool by_element; // the offset is in array elements rather than bytes
} forms[GLSPV_OP_COUNT] = {
    [GLSPV_OP_COOPERATIVE_LOAD] = {emit_matrix_access, 1 << 1, true},
    [GLSPV_OP_COOPERATIVE_STORE] = {emit_matrix_access, 1 << 1, true},
    [GLSPV_OP_COOPERATIVE_MULTIPLY_ADD] = {emit_multiply_add, 0, false},
    [GLSPV_OP_COOPERATIVE_LOAD_TENSOR] = {emit_tensor_access, 1 << 1, true},
    [GLSPV_OP_COOPERATIVE_STORE_TENSOR] = {emit_tensor_access, 1 << 1, true},
    [GLSPV_OP_COOPERATIVE_REDUCE] = {apply_function, 0, false},
    [GLSPV_OP_COOPERATIVE_PER_ELEMENT] = {apply_function, 0, false},
    [GLSPV_OP_COOPERATIVE_TRANSPOSE] = {emit_transpose, 0, false},
    [GLSPV_OP_COOPERATIVE_COORDINATE] = {emit_in_order, 0, false},
    [GLSPV_OP_SATURATED_CONVERT] = {emit_saturated_conversion, 0, false},
    [GLSPV_OP_ARRAY_BITCAST] = {emit_in_order, 0, false},
    [GLSPV_OP_SUBARRAY] = {emit_in_order, 0, false},
    [GLSPV_OP_ARRAY_TO_MATRIX] = {emit_in_order, 0, false},
    [GLSPV_OP_MATRIX_TO_ARRAY] = {emit_in_order, 0, false},
    [GLSPV_OP_VECTOR_LOAD] = {load_vector, 1 << 1, false},
    [GLSPV_OP_VECTOR_STORE] = {store_vector, 1 << 1, false},
    [GLSPV_OP_VECTOR_MULTIPLY] = {multiply_vector, 1 << 3, false},
    [GLSPV_OP_VECTOR_MULTIPLY_ADD] = {multiply_vector, 1 << 3 | 1 << 6, false},
    [GLSPV_OP_VECTOR_OUTER_PRODUCT] = {add_outer_product, 1 << 2, false},
    [GLSPV_OP_VECTOR_REDUCE_SUM] = {emit_vector_reduce_sum, 1 << 1, false},
    [GLSPV_OP_VECTOR_MATRIX_LOAD] = {load_vector_matrix, 1 << 1, true},
    [GLSPV_OP_VECTOR_MATRIX_MULTIPLY] = {multiply_vector_matrix, 0, false},
    [GLSPV_OP_VECTOR_MATRIX_MULTIPLY_ADD] = {multiply_vector_matrix, 0, false},
    [GLSPV_OP_VECTOR_MATRIX_OUTER_PRODUCT] = {emit_outer_product, 0, false},
    [GLSPV_OP_VECTOR_MATRIX_ACCUMULATE] = {accumulate_vector_matrix, 1 << 1, true},
};

static void add_guard(struct call *call, glspv_id guard)
{
    struct glspv_builder *builder = call->translator->builder;
    if (guard)
        call->guard =
            call->guard ? glspv_emit_pure(builder, SpvOpLogicalAnd, glspv_intern_bool_type(builder),
                                          GLSPV_OPS(call->guard, guard))
                        : guard;
}

// Evaluates the array argument `index` and the offset argument that follows it.
static void evaluate_array(struct call *call, uint32_t index)
{
    struct glspv_translator *translator = call->translator;
    enum glspv_scalar scalar = get_argument_type(call, index + 1)->scalar;
    call->memory = glspv_translate_lvalue(translator, call->node->children[index]);
    glspv_id offset = call->x[index + 1] =
        glspv_translate_expression(translator, call->node->children[index + 1]);
    if (forms[call->node->op].by_element)
        glspv_select_element(translator, &call->memory,
                             glspv_promote_index(translator, &call->memory, offset, scalar));
    else if (scalar == GLSPV_UINT64)
        glspv_require_capability(translator->builder, SpvCapabilityShader64BitIndexingEXT);
    call->x[index] = glspv_emit_lvalue_pointer(translator, call->memory);
    add_guard(call, call->memory.guard);
}

glspv_id glspv_translate_cooperative(struct glspv_translator *translator,
                                     const struct glspv_node *node)
{
    const struct form *form = &forms[node->op];
    struct call *call = GLSPV_NEW(translator->ctx, struct call, 1);
    *call = (struct call){.translator = translator,
                          .node = node,
                          .x = GLSPV_NEW(translator->ctx, glspv_operand, node->child_count)};
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct glspv_node *argument = node->children[i];
        call->calls |= argument->type->kind == GLSPV_TYPE_FUNCTION;
        if (glspv_writes_operand(node, i)) {
            call->output = glspv_translate_lvalue(translator, argument);
            call->output_type = argument->type;
        } else if (i < CHAR_BIT && form->arrays >> i & 1) {
            evaluate_array(call, i++);
        } else if (argument->type->kind == GLSPV_TYPE_FUNCTION) {
            call->x[i] = glspv_get_callback_id(translator, argument->function);
        } else {
            call->x[i] = glspv_translate_expression(translator, argument);
        }
    }
    if (form->arrays && !call->output_type && glspv_is_buffer_lvalue(&call->memory))
        add_guard(call, glspv_get_write_guard(translator));
    glspv_begin_guard(translator->builder, call->guard);
    glspv_id result = form->emit(call);
    if (call->calls && result) // the callback may write memory
        glspv_get_instruction(translator->builder, result)->behavior = GLSPV_BEHAVIOR_EFFECT;
    result = glspv_end_guard(translator->builder, call->guard, result);
    if (!call->output_type)
        return result;
    glspv_store_lvalue(translator, &call->output, result);
    return 0;
}
