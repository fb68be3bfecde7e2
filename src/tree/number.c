// Encoding and decoding of floating-point constants.
#include "tree/tree.h"

#include <math.h>

// A sign, an exponent and a fraction, with subnormal numbers.
static const struct format {
    uint8_t exponent_bits, fraction_bits;
    uint16_t largest;       // the bits of the largest finite number
    uint16_t overflow, nan; // the encodings of an overflow and of a NaN
} formats[GLSPV_SCALAR_COUNT] = {
    [GLSPV_FLOAT16] = {5, 10, 0x7bff, 0x7c00, 0x7e00},
    [GLSPV_BFLOAT16] = {8, 7, 0x7f7f, 0x7f80, 0x7fc0},
    [GLSPV_E5M2] = {5, 2, 0x7b, 0x7c, 0x7e},
    [GLSPV_E4M3] = {4, 3, 0x7e, 0x7f, 0x7f},
    [GLSPV_E2M1] = {2, 1, 0x7, 0x7, 0x7},
    [GLSPV_E3M2] = {3, 2, 0x1f, 0x1f, 0x1f},
    [GLSPV_E2M3] = {2, 3, 0x1f, 0x1f, 0x1f},
};

// OCP Microscaling Formats 1.0, 5.3.4 and 5.4.1.
enum { MXINT8_SCALE = 64, UE8M0_BIAS = 127, UE8M0_NAN = 0xff };

static int get_min_exponent(const struct format *format)
{
    return 2 - (1 << (format->exponent_bits - 1));
}

static uint64_t get_sign_bit(const struct format *format)
{
    return UINT64_C(1) << (format->exponent_bits + format->fraction_bits);
}

static uint64_t encode_format(const struct format *format, double value)
{
    uint64_t sign = signbit(value) ? get_sign_bit(format) : 0;
    if (!isfinite(value))
        return sign | (isnan(value) ? format->nan : format->overflow);
    int min_exponent = get_min_exponent(format);
    int exponent = fabs(value) < ldexp(1, min_exponent) ? min_exponent : ilogb(value);
    // The significand's leading bit, and any carry from rounding, add to the exponent field.
    uint64_t bits = ((uint64_t)(exponent - min_exponent) << format->fraction_bits) +
                    (uint64_t)rint(ldexp(fabs(value), format->fraction_bits - exponent));
    return sign | (bits > format->largest ? format->overflow : bits);
}

static double decode_format(const struct format *format, uint64_t bits)
{
    uint64_t magnitude_bits = bits % get_sign_bit(format);
    int field = (int)(magnitude_bits >> format->fraction_bits),
        min_exponent = get_min_exponent(format);
    double fraction =
        ldexp((double)(magnitude_bits % (1U << format->fraction_bits)), -format->fraction_bits);
    double magnitude =
        field ? ldexp(1 + fraction, field - 1 + min_exponent) : ldexp(fraction, min_exponent);
    if (magnitude_bits > format->largest)
        magnitude = fraction == 0 ? INFINITY : NAN;
    return bits & get_sign_bit(format) ? -magnitude : magnitude;
}

// Neither UE8M0, a power-of-two scale, nor the fixed-point MXINT8 can represent infinity.
static uint64_t encode_narrow_float(enum glspv_scalar scalar, double value)
{
    if (scalar == GLSPV_MXINT8)
        return (uint8_t)(int)rint(fmin(fmax(value * MXINT8_SCALE, -INT8_MAX), INT8_MAX));
    if (scalar != GLSPV_UE8M0)
        return encode_format(&formats[scalar], value);
    if (isnan(value))
        return UE8M0_NAN;
    value = fmin(fmax(value, ldexp(1, -UE8M0_BIAS)), ldexp(1, UE8M0_BIAS));
    return (uint64_t)ilogb(ldexp(value, UE8M0_BIAS));
}

static double decode_narrow_float(enum glspv_scalar scalar, uint64_t bits)
{
    if (scalar == GLSPV_MXINT8)
        return (double)(int8_t)bits / MXINT8_SCALE;
    if (scalar == GLSPV_UE8M0)
        return bits == UE8M0_NAN ? NAN : ldexp(1, (int)bits - UE8M0_BIAS);
    return decode_format(&formats[scalar], bits);
}

union float_storage {
    float value;
    uint32_t bits;
};

union double_storage {
    double value;
    uint64_t bits;
};

uint64_t glspv_encode_float(enum glspv_scalar scalar, double value)
{
    if (isnan(value)) // a NaN's sign and payload differ between processors
        value = (union double_storage){.bits = UINT64_C(0x7ff8) << 48}.value;
    if (scalar == GLSPV_FLOAT16 || glspv_is_small_float(scalar))
        return encode_narrow_float(scalar, value);
    return scalar == GLSPV_FLOAT ? (union float_storage){.value = (float)value}.bits
                                 : (union double_storage){.value = value}.bits;
}

double glspv_decode_float(enum glspv_scalar scalar, uint64_t bits)
{
    if (scalar == GLSPV_FLOAT16 || glspv_is_small_float(scalar))
        return decode_narrow_float(scalar, bits);
    return scalar == GLSPV_FLOAT ? (union float_storage){.bits = (uint32_t)bits}.value
                                 : (union double_storage){.bits = bits}.value;
}
