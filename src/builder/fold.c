// Folds operations on boolean, integer and IEEE floating-point constants of any width. A
// floating-point operation is folded only when its result is exact and normal, so that no device
// could have computed another.
#include "builder/rewrite.h"

#include <math.h>

// A component of a constant.
struct number {
    uint64_t bits; // zero-extended
    uint32_t width;
};

static uint64_t truncate_bits(uint64_t bits, uint32_t width)
{
    assert(width >= 1 && width <= 64);
    return bits & UINT64_MAX >> (64 - width);
}

static int64_t get_signed_value(struct number number)
{
    uint64_t sign_bit = UINT64_C(1) << (number.width - 1);
    return (int64_t)((number.bits ^ sign_bit) - sign_bit);
}

static bool fold_division(uint32_t op, struct number x, struct number y, uint64_t *result)
{
    int64_t dividend = get_signed_value(x), divisor = get_signed_value(y);
    if (!divisor || (op == SpvOpSDiv && divisor == -1) ||
        (op == SpvOpSMod && (dividend < 0 || divisor < 0)))
        return false;
    *result = op == SpvOpSDiv   ? (uint64_t)(dividend / divisor)
              : op == SpvOpUDiv ? x.bits / y.bits
                                : x.bits % y.bits;
    return true;
}

static bool fold_shift(uint32_t op, struct number x, struct number y, uint64_t *result)
{
    if (y.bits >= x.width)
        return false;
    bool fills_with_ones = op == SpvOpShiftRightArithmetic && get_signed_value(x) < 0;
    *result = op == SpvOpShiftLeftLogical ? x.bits << y.bits
              : fills_with_ones           ? ~(~(uint64_t)get_signed_value(x) >> y.bits)
                                          : x.bits >> y.bits;
    return true;
}

// The ordering opcodes come in pairs, unsigned and then signed.
static bool fold_ordering(uint32_t op, struct number x, struct number y)
{
    uint64_t bias = (op - SpvOpUGreaterThan) % 2 ? UINT64_C(1) << (x.width - 1) : 0;
    uint64_t left = x.bits ^ bias, right = y.bits ^ bias;
    const bool results[] = {left > right, left >= right, left < right, left <= right};
    return results[(op - SpvOpUGreaterThan) / 2];
}

static bool fold_integer(uint32_t op, struct number x, struct number y, uint64_t *result)
{
    // clang-format off
    switch (op) {
    case SpvOpIAdd:       *result = x.bits + y.bits; return true;
    case SpvOpISub:       *result = x.bits - y.bits; return true;
    case SpvOpIMul:       *result = x.bits * y.bits; return true;
    case SpvOpSNegate:    *result = 0 - x.bits; return true;
    case SpvOpNot:        *result = ~x.bits; return true;
    case SpvOpBitwiseXor: *result = x.bits ^ y.bits; return true;
    case SpvOpLogicalNot: *result = !x.bits; return true;
    case SpvOpSConvert:   *result = (uint64_t)get_signed_value(x); return true;
    case SpvOpUConvert:   case SpvOpBitcast:         *result = x.bits; return true;
    case SpvOpBitwiseAnd: case SpvOpLogicalAnd:      *result = x.bits & y.bits; return true;
    case SpvOpBitwiseOr:  case SpvOpLogicalOr:       *result = x.bits | y.bits; return true;
    case SpvOpIEqual:     case SpvOpLogicalEqual:    *result = x.bits == y.bits; return true;
    case SpvOpINotEqual:  case SpvOpLogicalNotEqual: *result = x.bits != y.bits; return true;
    case SpvOpUDiv: case SpvOpSDiv: case SpvOpUMod: case SpvOpSMod:
        return fold_division(op, x, y, result);
    case SpvOpShiftRightLogical: case SpvOpShiftRightArithmetic: case SpvOpShiftLeftLogical:
        return fold_shift(op, x, y, result);
    default:
        break;
    }
    // clang-format on
    if (op < SpvOpUGreaterThan || op > SpvOpSLessThanEqual)
        return false;
    *result = fold_ordering(op, x, y);
    return true;
}

struct float_format {
    int fraction_bits, exponent_bias;
};

static struct float_format get_float_format(uint32_t width)
{
    return width == 16   ? (struct float_format){10, 15}
           : width == 32 ? (struct float_format){23, 127}
                         : (struct float_format){52, 1023};
}

// Returns NaN, which stands for "not foldable", unless the number is zero or normal.
static double decode_float(struct number number)
{
    struct float_format format = get_float_format(number.width);
    uint64_t magnitude = truncate_bits(number.bits, number.width - 1);
    uint64_t implicit_bit = UINT64_C(1) << format.fraction_bits;
    int exponent = (int)(magnitude >> format.fraction_bits);
    if (magnitude && (!exponent || exponent > 2 * format.exponent_bias))
        return NAN;
    double value = magnitude ? ldexp((double)(magnitude % implicit_bit + implicit_bit),
                                     exponent - format.exponent_bias - format.fraction_bits)
                             : 0;
    return magnitude == number.bits ? value : -value;
}

// Returns false unless `value` is zero or a normal number of that width.
static bool encode_float(double value, uint32_t width, uint64_t *bits)
{
    if (value != 0 && !isnormal(value))
        return false;
    struct float_format format = get_float_format(width);
    int exponent = 0;
    double significand = ldexp(frexp(fabs(value), &exponent), format.fraction_bits + 1);
    exponent += format.exponent_bias - 1;
    *bits = (uint64_t)(signbit(value) != 0) << (width - 1);
    if (value == 0)
        return true;
    if (exponent < 1 || exponent > 2 * format.exponent_bias || significand != floor(significand))
        return false;
    *bits |= ((uint64_t)(exponent - 1) << format.fraction_bits) + (uint64_t)significand;
    return true;
}

// A double represents any product of two floats exactly.
static double multiply_exactly(double x, double y)
{
    uint64_t bits = 0;
    return encode_float(x, 32, &bits) && encode_float(y, 32, &bits) ? x * y : NAN;
}

static double add_exactly(double x, double y)
{
    double sum = x + y;
    return sum - x == y && sum - y == x ? sum : NAN;
}

// Returns NaN if the result is not exact.
static double compute_float_result(uint32_t op, struct number x, struct number y)
{
    constexpr int64_t max_exact_integer = INT64_C(1) << 53;
    int64_t integer = get_signed_value(x);
    int exponent = 0;
    switch (op) {
    case SpvOpConvertSToF:
        return integer >= -max_exact_integer && integer <= max_exact_integer ? (double)integer
                                                                             : NAN;
    case SpvOpConvertUToF:
        return x.bits <= (uint64_t)max_exact_integer ? (double)x.bits : NAN;
    case SpvOpFConvert:
        return decode_float(x);
    case SpvOpFNegate:
        return -decode_float(x);
    case SpvOpFAdd:
        return add_exactly(decode_float(x), decode_float(y));
    case SpvOpFSub:
        return add_exactly(decode_float(x), -decode_float(y));
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
        return multiply_exactly(decode_float(x), decode_float(y));
    case SpvOpFDiv: // exact on every device only if the divisor is a power of two
        return fabs(frexp(decode_float(y), &exponent)) == 0.5
                   ? multiply_exactly(decode_float(x), 1 / decode_float(y))
                   : NAN;
    default:
        return NAN;
    }
}

static bool fold_float_comparison(uint32_t op, double x, double y, uint64_t *result)
{
    // Each ordered opcode is followed by its unordered form, which differs only for NaN.
    const bool results[] = {x == y, x != y, (x < y), (x > y), x <= y, x >= y};
    *result = results[(op - SpvOpFOrdEqual) / 2];
    return !isnan(x) && !isnan(y);
}

static bool fold_float_to_integer(bool is_signed, double value, uint32_t width, uint64_t *result)
{
    if (!(fabs(value) < ldexp(1, (int)width - is_signed)) || (!is_signed && value < 0))
        return false;
    *result = is_signed ? (uint64_t)(int64_t)value : (uint64_t)value;
    return true;
}

static bool fold_component(uint32_t op, struct number x, struct number y, uint32_t width,
                           uint64_t *result)
{
    if (op >= SpvOpFOrdEqual && op <= SpvOpFUnordGreaterThanEqual)
        return fold_float_comparison(op, decode_float(x), decode_float(y), result);
    if (op == SpvOpConvertFToS || op == SpvOpConvertFToU)
        return fold_float_to_integer(op == SpvOpConvertFToS, decode_float(x), width, result);
    return fold_integer(op, x, y, result) ||
           encode_float(compute_float_result(op, x, y), width, result);
}

// Returns the width of the components of `type`, or 0 if it is not folded.
static uint32_t get_foldable_width(const struct glspv_builder *builder, glspv_id type)
{
    const struct glspv_instruction *scalar = glspv_get_instruction(builder, type);
    if (scalar->op == SpvOpTypeVector)
        scalar = glspv_get_instruction(builder, scalar->operands[0]);
    if (scalar->op == SpvOpTypeBool)
        return 1;
    bool is_ieee_float = scalar->op == SpvOpTypeFloat && scalar->operand_count == 1;
    return scalar->op == SpvOpTypeInt || is_ieee_float ? scalar->operands[0] : 0;
}

static bool get_component(const struct glspv_builder *builder, glspv_id id, uint32_t index,
                          struct number *component)
{
    const struct glspv_instruction *constant = glspv_get_instruction(builder, id);
    if (constant->op < SpvOpConstantTrue || constant->op > SpvOpConstantComposite)
        return false;
    component->width = get_foldable_width(builder, constant->type);
    if (!component->width ||
        !glspv_get_constant_bits(
            builder, constant->op == SpvOpConstantComposite ? constant->operands[index] : id,
            &component->bits))
        return false;
    component->bits = truncate_bits(component->bits, component->width);
    return true;
}

glspv_id glspv_fold_constants(struct glspv_builder *builder, uint32_t op, glspv_id type,
                              glspv_id left, glspv_id right)
{
    uint32_t width = get_foldable_width(builder, type),
             count = glspv_get_vector_size(builder, type);
    if (!width || count != glspv_get_vector_size(builder, glspv_get_type_id(builder, left)))
        return 0;
    // The storage capabilities of 8- and 16-bit types allow a narrowing conversion, but no
    // constant.
    if (op >= SpvOpUConvert && op <= SpvOpFConvert && width < 32 &&
        get_foldable_width(builder, glspv_get_type_id(builder, left)) >= 32)
        return 0;
    glspv_operand components[4] = {};
    for (uint32_t i = 0; i < count; i++) {
        struct number x = {}, y = {.width = 32};
        uint64_t result = 0;
        if (!get_component(builder, left, i, &x) ||
            (right && !get_component(builder, right, i, &y)) ||
            !fold_component(op, x, y, width, &result))
            return 0;
        components[i] = glspv_intern_constant(builder, glspv_get_scalar_type_id(builder, type),
                                              truncate_bits(result, width));
    }
    return count == 1 ? (glspv_id)components[0]
                      : glspv_intern_composite(builder, type,
                                               (struct glspv_operands){components, count, 0});
}
