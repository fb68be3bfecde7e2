// Evaluates component-wise operators and built-in functions.
#include "support/portable_math.h"
#include "tree/evaluation.h"

#include <math.h>

// One component of each operand.
struct component_operands {
    const struct glspv_evaluation *evaluation;
    double x, y, z;       // as real numbers
    uint64_t a, b, c, d;  // as integers, sign-extended if signed
    uint32_t width;       // of the first operand
    bool is_signed, real; // of the first operand
};

static const double pi = 3.14159265358979323846;

static double convert_to_radians(double x)
{
    return x * (pi / 180);
}

static double convert_to_degrees(double x)
{
    return x * (180 / pi);
}

static double compute_inverse_sqrt(double x)
{
    return 1 / sqrt(x);
}

static double compute_fract(double x)
{
    return x - floor(x);
}

static double negate_real(double x)
{
    return -x;
}

static double compute_sign(double x)
{
    return (x > 0) - (x < 0);
}

// GLSL leaves the rounding direction of 0.5 to the implementation; glslc folds it upward.
static double round_half_up(double x)
{
    return floor(x) + (compute_fract(x) >= 0.5);
}

static double (*const unary_functions[GLSPV_OP_COUNT])(double) = {
    [GLSPV_OP_NEGATE] = negate_real,
    [GLSPV_OP_RADIANS] = convert_to_radians,
    [GLSPV_OP_DEGREES] = convert_to_degrees,
    [GLSPV_OP_SIN] = glspv_sin,
    [GLSPV_OP_COS] = glspv_cos,
    [GLSPV_OP_TAN] = glspv_tan,
    [GLSPV_OP_ASIN] = glspv_asin,
    [GLSPV_OP_ACOS] = glspv_acos,
    [GLSPV_OP_ATAN] = glspv_atan,
    [GLSPV_OP_SINH] = glspv_sinh,
    [GLSPV_OP_COSH] = glspv_cosh,
    [GLSPV_OP_TANH] = glspv_tanh,
    [GLSPV_OP_ASINH] = glspv_asinh,
    [GLSPV_OP_ACOSH] = glspv_acosh,
    [GLSPV_OP_ATANH] = glspv_atanh,
    [GLSPV_OP_EXP] = glspv_exp,
    [GLSPV_OP_LOG] = glspv_log,
    [GLSPV_OP_EXP2] = glspv_exp2,
    [GLSPV_OP_LOG2] = glspv_log2,
    [GLSPV_OP_INVERSE_SQRT] = compute_inverse_sqrt,
    [GLSPV_OP_SIGN] = compute_sign,
    [GLSPV_OP_ROUND] = round_half_up,
    [GLSPV_OP_FRACT] = compute_fract,
};

static double compute_real_modulo(const struct component_operands *operands)
{
    return operands->x - glspv_round_to_operand_type(
                             operands->evaluation,
                             operands->y * floor(glspv_round_to_operand_type(
                                               operands->evaluation, operands->x / operands->y)));
}

static double compute_mix(const struct component_operands *operands)
{
    return glspv_round_to_operand_type(
               operands->evaluation,
               operands->x * glspv_round_to_operand_type(operands->evaluation, 1 - operands->z)) +
           glspv_round_to_operand_type(operands->evaluation, operands->y * operands->z);
}

static double compute_smooth_step(const struct component_operands *operands)
{
    double t = fmin(fmax((operands->z - operands->x) / (operands->y - operands->x), 0), 1);
    return t * t * (3 - 2 * t);
}

// Each function below with an `op` parameter returns whether it supports `op`.

static bool compute_real(const struct component_operands *operands, enum glspv_op op, double *out)
{
    // clang-format off
    switch (op) {
    case GLSPV_OP_ADD:         *out = operands->x + operands->y; return true;
    case GLSPV_OP_SUBTRACT:    *out = operands->x - operands->y; return true;
    case GLSPV_OP_COMPONENT_MULTIPLY:
    case GLSPV_OP_MULTIPLY:    *out = operands->x * operands->y; return true;
    case GLSPV_OP_DIVIDE:      *out = operands->x / operands->y; return true;
    case GLSPV_OP_MODULO:      *out = compute_real_modulo(operands); return true;
    case GLSPV_OP_ATAN2:       *out = glspv_atan2(operands->x, operands->y); return true;
    case GLSPV_OP_POW:         *out = glspv_pow(operands->x, operands->y); return true;
    case GLSPV_OP_LDEXP:       *out = ldexp(operands->x, (int)operands->y); return true;
    case GLSPV_OP_MIX:         *out = compute_mix(operands); return true;
    case GLSPV_OP_STEP:        *out = !(operands->y < operands->x); return true;
    case GLSPV_OP_SMOOTH_STEP: *out = compute_smooth_step(operands); return true;
    case GLSPV_OP_FMA:         *out = glspv_fma(operands->x, operands->y, operands->z); return true;
    case GLSPV_OP_SQRT:        *out = sqrt(operands->x); return true;
    case GLSPV_OP_ABS:         *out = fabs(operands->x); return true;
    case GLSPV_OP_FLOOR:       *out = floor(operands->x); return true;
    case GLSPV_OP_TRUNC:       *out = trunc(operands->x); return true;
    case GLSPV_OP_ROUND_EVEN:  *out = rint(operands->x); return true;
    case GLSPV_OP_CEIL:        *out = ceil(operands->x); return true;
    default:                   *out = unary_functions[op] ? unary_functions[op](operands->x) : 0;
                               return unary_functions[op];
    }
    // clang-format on
}

static bool is_negative(const struct component_operands *operands, uint64_t value)
{
    return operands->is_signed && value >> 63;
}

static uint64_t get_magnitude(const struct component_operands *operands, uint64_t value)
{
    return is_negative(operands, value) ? -value : value;
}

// Division by zero is undefined; this returns the value of largest magnitude.
static uint64_t divide_integers(const struct component_operands *operands)
{
    if (!operands->b)
        return glspv_mask_low_bits(UINT64_MAX, operands->width - operands->is_signed) +
               is_negative(operands, operands->a);
    uint64_t quotient = get_magnitude(operands, operands->a) / get_magnitude(operands, operands->b);
    return is_negative(operands, operands->a ^ operands->b) ? -quotient : quotient;
}

// The remainder is undefined for a negative operand. A constant has the sign of the dividend, as in
// glslc. A specialization constant's default has the sign of the divisor, to match OpSMod.
static uint64_t compute_remainder(const struct component_operands *operands)
{
    uint64_t remainder = operands->a - divide_integers(operands) * operands->b;
    bool specialized = operands->evaluation->node->flags & GLSPV_NODE_SPECIALIZED;
    return specialized && remainder && is_negative(operands, remainder ^ operands->b)
               ? remainder + operands->b
               : remainder;
}

static uint64_t shift_right(const struct component_operands *operands, uint64_t value,
                            uint64_t count)
{
    return is_negative(operands, value) ? ~(~value >> count % 64) : value >> count % 64;
}

static uint64_t extract_field(const struct component_operands *operands)
{
    uint64_t unused_bits = 64 - operands->c;
    return operands->c ? shift_right(operands, operands->a >> operands->b % 64 << unused_bits % 64,
                                     unused_bits)
                       : 0;
}

static uint64_t insert_field(const struct component_operands *operands)
{
    uint64_t mask = glspv_mask_low_bits(UINT64_MAX, (uint32_t)operands->d) << operands->c % 64;
    return (operands->a & ~mask) | (operands->b << operands->c % 64 & mask);
}

static uint64_t search_bits(const struct component_operands *operands, enum glspv_op op)
{
    uint64_t bits =
        op == GLSPV_OP_FIND_MSB && is_negative(operands, operands->a) ? ~operands->a : operands->a;
    uint64_t count = 0, reversed = 0, lowest = UINT64_MAX, highest = UINT64_MAX;
    for (uint32_t i = 0; i < operands->width; i++) {
        if (!(bits >> i & 1))
            continue;
        lowest = count++ ? lowest : i;
        highest = i;
        reversed |= UINT64_C(1) << (operands->width - 1 - i);
    }
    return op == GLSPV_OP_BIT_COUNT  ? count
           : op == GLSPV_OP_FIND_LSB ? lowest
           : op == GLSPV_OP_FIND_MSB ? highest
                                     : reversed;
}

static bool compute_integer(const struct component_operands *operands, enum glspv_op op,
                            uint64_t *out)
{
    // clang-format off
    switch (op) {
    case GLSPV_OP_NEGATE:           *out = -operands->a; return true;
    case GLSPV_OP_LOGICAL_NOT:      *out = !operands->a; return true;
    case GLSPV_OP_BITWISE_NOT:      *out = ~operands->a; return true;
    case GLSPV_OP_ADD:              *out = operands->a + operands->b; return true;
    case GLSPV_OP_SUBTRACT:         *out = operands->a - operands->b; return true;
    case GLSPV_OP_MULTIPLY:         *out = operands->a * operands->b; return true;
    case GLSPV_OP_DIVIDE:           *out = divide_integers(operands); return true;
    case GLSPV_OP_MODULO:           *out = compute_remainder(operands); return true;
    case GLSPV_OP_SHIFT_LEFT:       *out = operands->a << operands->b % operands->width; return true;
    case GLSPV_OP_SHIFT_RIGHT:      *out = shift_right(operands, operands->a, operands->b % operands->width); return true;
    case GLSPV_OP_LOGICAL_AND:
    case GLSPV_OP_BITWISE_AND:      *out = operands->a & operands->b; return true;
    case GLSPV_OP_LOGICAL_OR:
    case GLSPV_OP_BITWISE_OR:       *out = operands->a | operands->b; return true;
    case GLSPV_OP_LOGICAL_XOR:
    case GLSPV_OP_BITWISE_XOR:      *out = operands->a ^ operands->b; return true;
    case GLSPV_OP_ABS:              *out = get_magnitude(operands, operands->a); return true;
    case GLSPV_OP_SIGN:             *out = is_negative(operands, operands->a) ? UINT64_MAX : operands->a != 0; return true;
    case GLSPV_OP_BITFIELD_EXTRACT: *out = extract_field(operands); return true;
    case GLSPV_OP_BITFIELD_INSERT:  *out = insert_field(operands); return true;
    case GLSPV_OP_BITFIELD_REVERSE:
    case GLSPV_OP_BIT_COUNT:
    case GLSPV_OP_FIND_LSB:
    case GLSPV_OP_FIND_MSB:         *out = search_bits(operands, op); return true;
    default:                        return false;
    }
    // clang-format on
}

// Whether operand `i` is less than operand `j`.
static bool is_operand_less(const struct component_operands *operands, int i, int j)
{
    const double reals[] = {operands->x, operands->y, operands->z};
    const uint64_t integers[] = {operands->a, operands->b, operands->c};
    if (operands->real)
        return reals[i] < reals[j];
    return operands->is_signed ? (int64_t)integers[i] < (int64_t)integers[j]
                               : integers[i] < integers[j];
}

static bool evaluate_comparison(const struct component_operands *operands, enum glspv_op op,
                                uint64_t *out)
{
    bool equal = operands->real ? operands->x == operands->y : operands->a == operands->b;
    // clang-format off
    switch (op) {
    case GLSPV_OP_LESS:                *out = is_operand_less(operands, 0, 1); return true;
    case GLSPV_OP_GREATER:             *out = is_operand_less(operands, 1, 0); return true;
    case GLSPV_OP_LESS_EQUAL:          *out = is_operand_less(operands, 0, 1) || equal; return true;
    case GLSPV_OP_GREATER_EQUAL:       *out = is_operand_less(operands, 1, 0) || equal; return true;
    case GLSPV_OP_COMPONENT_EQUAL:     *out = equal; return true;
    case GLSPV_OP_COMPONENT_NOT_EQUAL: *out = !equal; return true;
    case GLSPV_OP_IS_NAN:              *out = isnan(operands->x) != 0; return true;
    case GLSPV_OP_IS_INF:              *out = isinf(operands->x) != 0; return true;
    default:                           return false;
    }
    // clang-format on
}

static int select_min_operand(const struct component_operands *operands, int i, int j)
{
    return is_operand_less(operands, j, i) ? j : i;
}

static int select_max_operand(const struct component_operands *operands, int i, int j)
{
    return is_operand_less(operands, i, j) ? j : i;
}

// If the result of `op` is one of its operands, stores that operand's index in `*operand`.
static bool select_result_operand(const struct component_operands *operands, enum glspv_op op,
                                  int *operand)
{
    // clang-format off
    switch (op) {
    case GLSPV_OP_MIN:   *operand = select_min_operand(operands, 0, 1); return true;
    case GLSPV_OP_MAX:   *operand = select_max_operand(operands, 0, 1); return true;
    case GLSPV_OP_CLAMP: *operand = select_min_operand(operands, select_max_operand(operands, 0, 1), 2); return true;
    case GLSPV_OP_MIN3:  *operand = select_min_operand(operands, select_min_operand(operands, 0, 1), 2); return true;
    case GLSPV_OP_MAX3:  *operand = select_max_operand(operands, select_max_operand(operands, 0, 1), 2); return true;
    case GLSPV_OP_MID3:  *operand = select_max_operand(operands, select_min_operand(operands, 0, 1), select_min_operand(operands, select_max_operand(operands, 0, 1), 2));
                         return true;
    case GLSPV_OP_MIX:   *operand = operands->c != 0;
                         return operands->evaluation->node->children[2]->type->scalar == GLSPV_BOOL;
    default:             return false;
    }
    // clang-format on
}

static struct component_operands read_component(const struct glspv_evaluation *evaluation,
                                                uint32_t index)
{
    double reals[4] = {};
    uint64_t integers[4] = {};
    bool real = glspv_is_float(evaluation->scalar);
    for (uint32_t i = 0; i < evaluation->node->child_count; i++) {
        reals[i] = real ? glspv_get_operand_real(evaluation, i, index) : 0;
        integers[i] =
            (uint64_t)glspv_extend_integer_bits(evaluation->node->children[i]->type->scalar,
                                                glspv_get_operand_bits(evaluation, i, index));
    }
    return (struct component_operands){evaluation,
                                       reals[0],
                                       reals[1],
                                       reals[2],
                                       integers[0],
                                       integers[1],
                                       integers[2],
                                       integers[3],
                                       glspv_get_scalar_bit_width(evaluation->scalar),
                                       glspv_is_signed(evaluation->scalar),
                                       real};
}

static bool evaluate_component(const struct glspv_evaluation *evaluation, uint32_t index)
{
    struct component_operands operands = read_component(evaluation, index);
    enum glspv_op op = evaluation->node->op;
    enum glspv_scalar result = evaluation->node->type->scalar;
    uint64_t *out = &evaluation->result[index];
    double real = 0;
    int operand = 0;
    if (select_result_operand(&operands, op, &operand))
        *out = glspv_get_operand_bits(evaluation, (uint32_t)operand, index);
    else if (operands.real && compute_real(&operands, op, &real))
        *out = glspv_encode_float(result, real);
    else if (!operands.real && compute_integer(&operands, op, out))
        *out = glspv_mask_low_bits(*out, glspv_get_scalar_bit_width(result));
    else
        return evaluate_comparison(&operands, op, out);
    return true;
}

bool glspv_evaluate_components(const struct glspv_evaluation *evaluation)
{
    if (evaluation->node->child_count > 4)
        return false;
    for (uint32_t i = 0; i < evaluation->node->child_count; i++) {
        const struct glspv_type *type = evaluation->node->children[i]->type;
        if (type->kind != GLSPV_TYPE_SCALAR &&
            (!glspv_is_foldable_numeric_type(type) ||
             glspv_count_scalars(type) != evaluation->scalar_count))
            return false;
    }
    for (uint32_t index = 0; index < evaluation->scalar_count; index++)
        if (!evaluate_component(evaluation, index))
            return false;
    return true;
}
