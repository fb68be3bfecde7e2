// Evaluates operations that combine components: geometry, linear algebra, packing and bit casts.
#include "tree/evaluation.h"

#include <assert.h>
#include <math.h>

typedef const struct glspv_evaluation evaluation;

static const struct glspv_type *get_operand_type(evaluation *e, uint32_t operand)
{
    return e->node->children[operand]->type;
}

static void store_result(evaluation *e, uint32_t index, double value)
{
    e->result[index] = glspv_encode_float(e->node->type->scalar, value);
}

static double add_product(evaluation *e, double sum, double x, double y)
{
    return glspv_round_to_operand_type(e, sum + glspv_round_to_operand_type(e, x * y));
}

static double compute_dot(evaluation *e, uint32_t a, uint32_t b)
{
    double sum = -0.0;
    for (uint32_t i = 0; i < get_operand_type(e, a)->count; i++)
        sum = add_product(e, sum, glspv_get_operand_real(e, a, i), glspv_get_operand_real(e, b, i));
    return sum;
}

// Returns component `index` of the first operand, minus that of the second operand if there is one.
static double get_difference(evaluation *e, uint32_t index)
{
    return glspv_get_operand_real(e, 0, index) -
           (e->node->child_count > 1 ? glspv_get_operand_real(e, 1, index) : 0);
}

// The components are scaled so that no square overflows. hypot() is avoided because its last bit
// differs between C libraries.
static double compute_length(evaluation *e)
{
    double largest = 0, sum = 0;
    int scale = 0;
    for (uint32_t i = 0; i < get_operand_type(e, 0)->count; i++)
        largest = fmax(largest, fabs(get_difference(e, i)));
    if (isinf(largest))
        return largest;
    (void)frexp(largest, &scale);
    for (uint32_t i = 0; i < get_operand_type(e, 0)->count; i++)
        sum += ldexp(get_difference(e, i), -scale) * ldexp(get_difference(e, i), -scale);
    return ldexp(sqrt(sum), scale);
}

static void evaluate_dot(evaluation *e)
{
    store_result(e, 0, compute_dot(e, 0, 1));
}

static void evaluate_length(evaluation *e)
{
    store_result(e, 0, compute_length(e));
}

static void evaluate_normalize(evaluation *e)
{
    double divisor = compute_length(e);
    for (uint32_t i = 0; i < e->scalar_count; i++)
        store_result(e, i, glspv_get_operand_real(e, 0, i) / divisor);
}

static void evaluate_cross(evaluation *e)
{
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
        double first = glspv_round_to_operand_type(e, glspv_get_operand_real(e, 0, j) *
                                                          glspv_get_operand_real(e, 1, k));
        store_result(e, i,
                     add_product(e, first, -glspv_get_operand_real(e, 1, j),
                                 glspv_get_operand_real(e, 0, k)));
    }
}

static void evaluate_face_forward(evaluation *e)
{
    double sign = compute_dot(e, 2, 1) < 0 ? 1 : -1;
    for (uint32_t i = 0; i < e->scalar_count; i++)
        store_result(e, i, sign * glspv_get_operand_real(e, 0, i));
}

static void evaluate_reflect(evaluation *e)
{
    double scale = -2 * compute_dot(e, 1, 0);
    for (uint32_t i = 0; i < e->scalar_count; i++)
        store_result(e, i,
                     add_product(e, glspv_get_operand_real(e, 0, i), scale,
                                 glspv_get_operand_real(e, 1, i)));
}

static void evaluate_refract(evaluation *e)
{
    double eta = glspv_get_operand_real(e, 2, 0), cosine = compute_dot(e, 1, 0);
    double k = 1 - eta * eta * (1 - cosine * cosine);
    for (uint32_t i = 0; i < e->scalar_count && k >= 0; i++)
        store_result(e, i,
                     eta * glspv_get_operand_real(e, 0, i) -
                         (eta * cosine + sqrt(k)) * glspv_get_operand_real(e, 1, i));
}

// Multiplies a `rows` x `inner` matrix by a matrix with `inner` rows, both column-major.
static void multiply_matrices(evaluation *e, uint32_t rows, uint32_t inner)
{
    for (uint32_t i = 0; i < e->scalar_count; i++) {
        double sum = -0.0;
        for (uint32_t k = 0; k < inner; k++)
            sum = add_product(e, sum, glspv_get_operand_real(e, 0, k * rows + i % rows),
                              glspv_get_operand_real(e, 1, i / rows * inner + k));
        store_result(e, i, sum);
    }
}

static void evaluate_product(evaluation *e)
{
    const struct glspv_type *left = get_operand_type(e, 0);
    multiply_matrices(e, left->kind == GLSPV_TYPE_MATRIX ? left->element->count : 1, left->count);
}

static void evaluate_outer_product(evaluation *e)
{
    multiply_matrices(e, get_operand_type(e, 0)->count, 1);
}

static void evaluate_transpose(evaluation *e)
{
    uint32_t columns = get_operand_type(e, 0)->count, rows = e->node->type->count;
    for (uint32_t i = 0; i < e->scalar_count; i++)
        e->result[i] = glspv_get_operand_bits(e, 0, i % columns * rows + i / columns);
}

// Returns the determinant of the submatrix that excludes the bit masks `columns` and `rows`.
static double compute_minor(evaluation *e, uint32_t columns, uint32_t rows)
{
    uint32_t size = get_operand_type(e, 0)->count, column = 0;
    while (columns >> column & 1)
        column++;
    if (column == size)
        return 1;
    double sum = 0, sign = 1;
    for (uint32_t row = 0; row < size; row++) {
        if (rows >> row & 1)
            continue;
        sum += sign * glspv_get_operand_real(e, 0, column * size + row) *
               compute_minor(e, columns | 1U << column, rows | 1U << row);
        sign = -sign;
    }
    return sum;
}

static void evaluate_determinant(evaluation *e)
{
    store_result(e, 0, compute_minor(e, 0, 0));
}

static void evaluate_inverse(evaluation *e)
{
    uint32_t size = get_operand_type(e, 0)->count;
    double determinant = compute_minor(e, 0, 0);
    for (uint32_t i = 0; i < e->scalar_count; i++) {
        uint32_t column = i / size, row = i % size;
        double cofactor = compute_minor(e, 1U << row, 1U << column);
        store_result(e, i, ((column + row) % 2 ? -cofactor : cofactor) / determinant);
    }
}

static void evaluate_any_or_all(evaluation *e)
{
    uint32_t count = 0, component_count = get_operand_type(e, 0)->count;
    for (uint32_t i = 0; i < component_count; i++)
        count += (uint32_t)glspv_get_operand_bits(e, 0, i);
    *e->result = e->node->op == GLSPV_OP_ANY ? count > 0 : count == component_count;
}

// The first component has the lowest bits.
static void evaluate_bitcast(evaluation *e)
{
    uint32_t from = glspv_get_scalar_bit_width(e->scalar),
             to = glspv_get_scalar_bit_width(e->node->type->scalar);
    uint32_t step = (from | to) & (0 - (from | to)); // a common divisor of `from` and `to`
    for (uint32_t at = 0; at < e->scalar_count * to; at += step)
        e->result[at / to] |=
            glspv_mask_low_bits(glspv_get_operand_bits(e, 0, at / from) >> at % from, step)
            << at % to;
}

// The packed type of each component. Integer types are normalized.
static const uint8_t packed_scalars[GLSPV_OP_COUNT] = {
    [GLSPV_OP_PACK_SNORM_2X16] = GLSPV_INT16,  [GLSPV_OP_UNPACK_SNORM_2X16] = GLSPV_INT16,
    [GLSPV_OP_PACK_UNORM_2X16] = GLSPV_UINT16, [GLSPV_OP_UNPACK_UNORM_2X16] = GLSPV_UINT16,
    [GLSPV_OP_PACK_SNORM_4X8] = GLSPV_INT8,    [GLSPV_OP_UNPACK_SNORM_4X8] = GLSPV_INT8,
    [GLSPV_OP_PACK_UNORM_4X8] = GLSPV_UINT8,   [GLSPV_OP_UNPACK_UNORM_4X8] = GLSPV_UINT8,
    [GLSPV_OP_PACK_HALF_2X16] = GLSPV_FLOAT16, [GLSPV_OP_UNPACK_HALF_2X16] = GLSPV_FLOAT16,
};

static double get_max_integer(enum glspv_scalar scalar)
{
    return (double)glspv_mask_low_bits(UINT64_MAX, glspv_get_scalar_bit_width(scalar) -
                                                       glspv_is_signed(scalar));
}

static void evaluate_pack(evaluation *e, enum glspv_scalar packed_scalar)
{
    for (uint32_t i = 0; i < get_operand_type(e, 0)->count; i++) {
        double value = glspv_get_operand_real(e, 0, i);
        if (!glspv_is_float(packed_scalar))
            value = rint(glspv_round_to_operand_type(
                e, fmin(fmax(value, -glspv_is_signed(packed_scalar)), 1) *
                       get_max_integer(packed_scalar)));
        *e->result |=
            glspv_convert_bits(glspv_encode_float(GLSPV_DOUBLE, value), GLSPV_DOUBLE, packed_scalar)
            << i * glspv_get_scalar_bit_width(packed_scalar);
    }
}

static void evaluate_unpack(evaluation *e, enum glspv_scalar packed_scalar)
{
    uint32_t width = glspv_get_scalar_bit_width(packed_scalar);
    for (uint32_t i = 0; i < e->scalar_count; i++) {
        uint32_t shift = i * width;
        assert(shift < 64);
        uint64_t bits = glspv_mask_low_bits(glspv_get_operand_bits(e, 0, 0) >> shift, width);
        store_result(e, i,
                     glspv_is_float(packed_scalar)
                         ? glspv_decode_float(packed_scalar, bits)
                         : fmax((double)glspv_extend_integer_bits(packed_scalar, bits) /
                                    get_max_integer(packed_scalar),
                                -1));
    }
}

// The derivative of a constant is zero.
static void evaluate_derivative(evaluation *e)
{
    memset(e->result, 0, e->scalar_count * sizeof *e->result);
}

static void (*const evaluators[GLSPV_OP_COUNT])(evaluation *) = {
    [GLSPV_OP_DOT] = evaluate_dot,
    [GLSPV_OP_LENGTH] = evaluate_length,
    [GLSPV_OP_DISTANCE] = evaluate_length,
    [GLSPV_OP_NORMALIZE] = evaluate_normalize,
    [GLSPV_OP_CROSS] = evaluate_cross,
    [GLSPV_OP_FACE_FORWARD] = evaluate_face_forward,
    [GLSPV_OP_REFLECT] = evaluate_reflect,
    [GLSPV_OP_REFRACT] = evaluate_refract,
    [GLSPV_OP_OUTER_PRODUCT] = evaluate_outer_product,
    [GLSPV_OP_TRANSPOSE] = evaluate_transpose,
    [GLSPV_OP_DETERMINANT] = evaluate_determinant,
    [GLSPV_OP_INVERSE] = evaluate_inverse,
    [GLSPV_OP_ANY] = evaluate_any_or_all,
    [GLSPV_OP_ALL] = evaluate_any_or_all,
    [GLSPV_OP_BITCAST] = evaluate_bitcast,
    [GLSPV_OP_PACK_DOUBLE_2X32] = evaluate_bitcast,
    [GLSPV_OP_UNPACK_DOUBLE_2X32] = evaluate_bitcast,
    [GLSPV_OP_DFDX] = evaluate_derivative,
    [GLSPV_OP_DFDY] = evaluate_derivative,
    [GLSPV_OP_FWIDTH] = evaluate_derivative,
    [GLSPV_OP_DFDX_FINE] = evaluate_derivative,
    [GLSPV_OP_DFDY_FINE] = evaluate_derivative,
    [GLSPV_OP_FWIDTH_FINE] = evaluate_derivative,
    [GLSPV_OP_DFDX_COARSE] = evaluate_derivative,
    [GLSPV_OP_DFDY_COARSE] = evaluate_derivative,
    [GLSPV_OP_FWIDTH_COARSE] = evaluate_derivative,
};

static bool is_linear_algebra(evaluation *e)
{
    if (e->node->op != GLSPV_OP_MULTIPLY)
        return false;
    enum glspv_type_kind left = get_operand_type(e, 0)->kind, right = get_operand_type(e, 1)->kind;
    return left != GLSPV_TYPE_SCALAR && right != GLSPV_TYPE_SCALAR &&
           (left == GLSPV_TYPE_MATRIX || right == GLSPV_TYPE_MATRIX);
}

bool glspv_evaluate_vectors(evaluation *e)
{
    enum glspv_op op = e->node->op;
    if (is_linear_algebra(e))
        evaluate_product(e);
    else if (packed_scalars[op])
        (e->scalar_count == 1 ? evaluate_pack : evaluate_unpack)(e, packed_scalars[op]);
    else if (evaluators[op])
        evaluators[op](e);
    else
        return false;
    return true;
}
