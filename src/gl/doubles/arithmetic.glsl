// IEEE 754 binary64 in 32-bit integer arithmetic. A double is a uvec2 with its low word first, and
// so is a 64-bit integer. Results are rounded to nearest even, and subnormal numbers are kept.
//
// A driver inlines every call, so the functions select among values instead of branching. No shift
// count reaches 32, even in a value that is not selected.

#define SELECT(condition, if_true, if_false) mix(if_false, if_true, bvec2(condition))

const uint SIGN_BIT = 0x80000000u;
const uint IMPLICIT_BIT = 0x100000u;
const int MAX_EXPONENT = 2047; // of an infinity or a NaN
const int EXPONENT_BIAS = 1023;
const int INTEGER_EXPONENT = 1075; // the biased exponent at which the last bit has the value 1
const uvec2 ZERO = uvec2(0u);
const uvec2 ONE = uvec2(0u, 0x3ff00000u);
const uvec2 INFINITY = uvec2(0u, 0x7ff00000u);
const uvec2 QUIET_NAN = uvec2(0u, 0x7ff80000u);

// 64-bit integers.

uvec2 add_u64(uvec2 a, uvec2 b)
{
    uvec2 sum = a + b;
    return uvec2(sum.x, sum.y + uint(sum.x < a.x));
}

uvec2 subtract_u64(uvec2 a, uvec2 b)
{
    return a - b - uvec2(0u, a.x < b.x);
}

bool is_less_u64(uvec2 a, uvec2 b)
{
    return mix(a.y < b.y, a.x < b.x, a.y == b.y);
}

uvec2 multiply_words(uint a, uint b)
{
    uvec2 product;
    umulExtended(a, b, product.y, product.x);
    return product;
}

// `count` is from 0 to 63.
uvec2 shift_left(uvec2 value, int count)
{
    int bit_count = count & 31;
    uint low = value.x << bit_count;
    uint high = value.y << bit_count | value.x >> 1 >> (31 - bit_count);
    return SELECT(count < 32, uvec2(low, high), uvec2(0u, low));
}

uvec2 shift_right(uvec2 value, int count)
{
    int bit_count = count & 31;
    uint high = value.y >> bit_count;
    uint low = value.x >> bit_count | value.y << 1 << (31 - bit_count);
    return SELECT(count < 32, uvec2(low, high), uvec2(high, 0u));
}

// Sets bit 0, the sticky bit, if any bit that is shifted out is 1. `count` may exceed 63.
uvec2 shift_right_sticky(uvec2 value, int count)
{
    int clamped = min(count, 63);
    uint mask = ~(~0u << (clamped & 31));
    uvec2 lost = value & SELECT(clamped < 32, uvec2(mask, 0u), uvec2(~0u, mask));
    return shift_right(value, clamped) | uvec2(lost != ZERO, 0u);
}

// Returns 63 for 0.
int count_leading_zeros(uvec2 value)
{
    bool is_short = value.y == 0u;
    return mix(31, 63, is_short) - findMSB(mix(value.y, value.x | 1u, is_short));
}

// The fields of a double.

uint get_sign_bit(uvec2 x)
{
    return x.y & SIGN_BIT;
}

uvec2 apply_sign(uvec2 magnitude, uint sign_bit)
{
    return uvec2(magnitude.x, magnitude.y | sign_bit);
}

uvec2 clear_sign(uvec2 x)
{
    return uvec2(x.x, x.y & ~SIGN_BIT);
}

uvec2 negate_double(uvec2 x)
{
    return uvec2(x.x, x.y ^ SIGN_BIT);
}

int get_exponent_field(uvec2 x)
{
    return int(x.y >> 20) & MAX_EXPONENT;
}

bool is_nonzero(uvec2 x)
{
    return (x.x | x.y << 1) != 0u;
}

bool is_nan(uvec2 x)
{
    return (x.y << 1 | uint(x.x != 0u)) > INFINITY.y << 1;
}

bool is_infinite(uvec2 x)
{
    return clear_sign(x) == INFINITY;
}

bool is_finite(uvec2 x)
{
    return get_exponent_field(x) != MAX_EXPONENT;
}

// Returns the significand: |x| = significand * 2^(exponent - INTEGER_EXPONENT).
uvec2 unpack_significand(uvec2 x, out int exponent)
{
    int field = get_exponent_field(x);
    exponent = max(field, 1);
    return uvec2(x.x, x.y & IMPLICIT_BIT - 1u | mix(0u, IMPLICIT_BIT, field != 0));
}

// The same, with the leading 1 of the significand at bit 63.
uvec2 unpack_normalized(uvec2 x, out int exponent)
{
    uvec2 significand = unpack_significand(x, exponent);
    int zero_count = count_leading_zeros(significand);
    exponent -= zero_count;
    return shift_left(significand, zero_count);
}

// Returns the double nearest to significand * 2^(exponent - INTEGER_EXPONENT). A significand with a
// sticky bit must have at least 55 bits.
uvec2 round_and_pack(uvec2 significand, int exponent)
{
    int zero_count = count_leading_zeros(significand);
    int field = exponent + 11 - zero_count;
    uvec2 bits = shift_right_sticky(shift_left(significand, zero_count), 9 + max(1 - field, 0));
    bits = shift_right(add_u64(bits, uvec2(1u + (bits.x >> 2 & 1u), 0u)), 2);
    bits.y += uint(max(field - 1, 0)) << 20; // the implicit bit adds the last 1
    return SELECT(significand == ZERO, ZERO, SELECT(field >= MAX_EXPONENT, INFINITY, bits));
}

// Comparisons.

bool is_unordered(uvec2 a, uvec2 b)
{
    return any(bvec2(is_nan(a), is_nan(b)));
}

bool is_equal(uvec2 a, uvec2 b)
{
    return mix(true, all(bvec2(a == b, !is_nan(a))), is_nonzero(a | b));
}

bool is_not_equal(uvec2 a, uvec2 b)
{
    return !is_equal(a, b);
}

// Returns an integer that has the order of the doubles, and is the same for both zeros.
uvec2 get_order_key(uvec2 x)
{
    return SELECT(x.y >= SIGN_BIT, subtract_u64(ZERO, x), negate_double(x));
}

bool is_less(uvec2 a, uvec2 b)
{
    return mix(is_less_u64(get_order_key(a), get_order_key(b)), false, is_unordered(a, b));
}

bool is_less_or_equal(uvec2 a, uvec2 b)
{
    return mix(!is_less_u64(get_order_key(b), get_order_key(a)), false, is_unordered(a, b));
}

bool is_greater(uvec2 a, uvec2 b)
{
    return is_less(b, a);
}

bool is_greater_or_equal(uvec2 a, uvec2 b)
{
    return is_less_or_equal(b, a);
}

uvec2 select_double(uvec2 if_false, uvec2 if_true, bool condition)
{
    return SELECT(condition, if_true, if_false);
}

// As for floats in GL source, these two prefer the operand that is not a NaN.
uvec2 select_minimum(uvec2 a, uvec2 b)
{
    return SELECT(any(bvec2(is_less(b, a), is_nan(a))), b, a);
}

uvec2 select_maximum(uvec2 a, uvec2 b)
{
    return SELECT(any(bvec2(is_less(a, b), is_nan(a))), b, a);
}

// Arithmetic.

uvec2 add_doubles(uvec2 a, uvec2 b)
{
    bool swaps = is_less_u64(clear_sign(a), clear_sign(b));
    uvec2 larger = SELECT(swaps, b, a), smaller = SELECT(swaps, a, b);
    int exponent, smaller_exponent;
    uvec2 left = shift_left(unpack_significand(larger, exponent), 9);
    uvec2 right = shift_left(unpack_significand(smaller, smaller_exponent), 9);
    right = shift_right_sticky(right, exponent - smaller_exponent);
    uvec2 sum = SELECT((a.y ^ b.y) >= SIGN_BIT, subtract_u64(left, right), add_u64(left, right));
    uvec2 result = apply_sign(round_and_pack(sum, exponent - 9), get_sign_bit(larger));
    return SELECT(a == negate_double(b), SELECT(is_finite(a), ZERO, QUIET_NAN),
                  SELECT(is_finite(larger), result, larger));
}

uvec2 subtract_doubles(uvec2 a, uvec2 b)
{
    return add_doubles(a, negate_double(b));
}

uvec2 multiply_doubles(uvec2 a, uvec2 b)
{
    int left_exponent, right_exponent;
    uvec2 left = unpack_normalized(a, left_exponent), right = unpack_normalized(b, right_exponent);
    uvec2 low = multiply_words(left.x, right.x);
    uvec2 middle = add_u64(multiply_words(left.x, right.y), uvec2(low.y, 0u));
    uvec2 crossed = add_u64(multiply_words(left.y, right.x), uvec2(middle.x, 0u));
    uvec2 high = add_u64(multiply_words(left.y, right.y), uvec2(middle.y, 0u));
    high = add_u64(high, uvec2(crossed.y, 0u));
    high.x |= uint((low.x | crossed.x) != 0u);
    uvec2 result = round_and_pack(high, left_exponent + right_exponent + 64 - INTEGER_EXPONENT);
    uvec2 special = SELECT(any(bvec2(is_unordered(a, b), high == ZERO)), QUIET_NAN, INFINITY);
    return apply_sign(SELECT(all(bvec2(is_finite(a), is_finite(b))), result, special),
                      get_sign_bit(a ^ b));
}

// Long division with digits of 11 bits. A 16-bit reciprocal gives each digit or one less, so the
// remainder stays below twice the divisor.
uvec2 divide_doubles(uvec2 a, uvec2 b)
{
    int left_exponent, right_exponent;
    uvec2 remainder = shift_right(unpack_normalized(a, left_exponent), 11);
    uvec2 divisor = shift_right(unpack_normalized(b, right_exponent), 11);
    uint reciprocal = ~0u / ((divisor.y >> 5) + 1u);
    uvec2 quotient = ZERO;
    for (int i = 0; i < 5; i++) {
        uint digit = multiply_words(shift_right(remainder, 22).x, reciprocal).y >> 4;
        uvec2 product = multiply_words(divisor.x, digit) + uvec2(0u, divisor.y * digit);
        remainder = subtract_u64(shift_left(remainder, 11), product);
        quotient = add_u64(shift_left(quotient, 11), uvec2(digit, 0u));
    }
    quotient = add_u64(quotient, uvec2(!is_less_u64(remainder, divisor), 0u));
    quotient.x |= uint(all(bvec2(remainder != ZERO, remainder != divisor)));
    uvec2 result = round_and_pack(quotient, left_exponent - right_exponent - 55 + INTEGER_EXPONENT);

    bool overflows = any(bvec2(is_infinite(a), !is_nonzero(b)));
    bool underflows = any(bvec2(is_infinite(b), !is_nonzero(a)));
    result = SELECT(overflows, SELECT(underflows, QUIET_NAN, INFINITY),
                    SELECT(underflows, ZERO, result));
    return apply_sign(SELECT(is_unordered(a, b), QUIET_NAN, result), get_sign_bit(a ^ b));
}

// Each iteration takes two bits of the radicand, and finds one of the root.
uvec2 compute_square_root(uvec2 x)
{
    int exponent;
    uvec2 radicand = unpack_normalized(x, exponent);
    exponent -= INTEGER_EXPONENT;
    radicand = shift_right(radicand, exponent & 1);
    uvec2 root = ZERO, remainder = ZERO;
    for (int i = 0; i < 55; i++) {
        remainder = shift_left(remainder, 2) | uvec2(radicand.y >> 30, 0u);
        radicand = shift_left(radicand, 2);
        uvec2 trial = shift_left(root, 2) | uvec2(1u, 0u);
        bool fits = !is_less_u64(remainder, trial);
        remainder = SELECT(fits, subtract_u64(remainder, trial), remainder);
        root = shift_left(root, 1) | uvec2(fits, 0u);
    }
    root.x |= uint(remainder != ZERO);
    uvec2 result = round_and_pack(root, (exponent + 1 >> 1) - 23 + INTEGER_EXPONENT);
    return SELECT(is_nonzero(x), SELECT(x.y >= SIGN_BIT, QUIET_NAN, SELECT(is_finite(x), result, x)),
                  x);
}

// Rounding to an integer.

// Returns the bits of `x` below the binary point, if |x| is at least 1.
uvec2 get_fraction_mask(uvec2 x)
{
    return ~shift_left(~ZERO, clamp(INTEGER_EXPONENT - get_exponent_field(x), 0, 52));
}

// Adds `increment` to the bits of `x`, and clears its fraction. A magnitude below 1 becomes 1 if it
// exceeds `threshold`, and otherwise 0.
uvec2 round_with_increment(uvec2 x, uvec2 increment, uvec2 threshold)
{
    uvec2 small = apply_sign(SELECT(is_less_u64(threshold, clear_sign(x)), ONE, ZERO),
                             get_sign_bit(x));
    return SELECT(get_exponent_field(x) < EXPONENT_BIAS, small,
                  add_u64(x, increment) & ~get_fraction_mask(x));
}

uvec2 round_toward_zero(uvec2 x)
{
    return round_with_increment(x, ZERO, ONE);
}

uvec2 round_down(uvec2 x)
{
    bool is_negative = x.y >= SIGN_BIT;
    return round_with_increment(x, SELECT(is_negative, get_fraction_mask(x), ZERO),
                                SELECT(is_negative, ZERO, ONE));
}

uvec2 round_up(uvec2 x)
{
    return negate_double(round_down(negate_double(x)));
}

uvec2 round_to_even(uvec2 x)
{
    uvec2 mask = get_fraction_mask(x);
    bool is_odd = (x & shift_left(mask, 1) & ~mask) != ZERO;
    return round_with_increment(x, add_u64(shift_right(mask, 1), uvec2(is_odd, 0u)),
                                ONE - uvec2(0u, IMPLICIT_BIT));
}

// modf(), frexp(), ldexp() and sign().

uvec2 get_signed_fraction(uvec2 x)
{
    uvec2 fraction = SELECT(is_infinite(x), ZERO, subtract_doubles(x, round_toward_zero(x)));
    return apply_sign(clear_sign(fraction), get_sign_bit(x));
}

int get_binary_exponent(uvec2 x)
{
    int exponent;
    unpack_normalized(x, exponent);
    return mix(0, exponent + 12 - EXPONENT_BIAS, all(bvec2(is_nonzero(x), is_finite(x))));
}

uvec2 scale_by_power_of_two(uvec2 x, int power)
{
    int exponent;
    uvec2 significand = unpack_significand(x, exponent);
    uvec2 result = round_and_pack(significand, exponent + clamp(power, -4096, 4096));
    return SELECT(is_finite(x), apply_sign(result, get_sign_bit(x)), x);
}

uvec2 get_binary_significand(uvec2 x)
{
    return scale_by_power_of_two(x, -get_binary_exponent(x));
}

uvec2 compute_sign(uvec2 x)
{
    return SELECT(is_nonzero(x), apply_sign(ONE, get_sign_bit(x)), ZERO);
}

// Conversions.

uvec2 convert_from_bool(bool value)
{
    return SELECT(value, ONE, ZERO);
}

uvec2 convert_from_uint64(uvec2 value)
{
    return round_and_pack(value, INTEGER_EXPONENT);
}

uvec2 convert_from_int64(uvec2 value)
{
    uvec2 magnitude = SELECT(value.y >= SIGN_BIT, subtract_u64(ZERO, value), value);
    return apply_sign(convert_from_uint64(magnitude), get_sign_bit(value));
}

// Returns value * 2^power, which must be 0 or a normal number.
uvec2 scale_word(uint value, int power)
{
    int top_bit = findMSB(value | 1u);
    uint bits = value << 31 - top_bit;
    uint exponent_bits = uint(EXPONENT_BIAS - 1 + top_bit + power) << 20;
    return SELECT(value == 0u, ZERO, uvec2(bits << 21, (bits >> 11) + exponent_bits));
}

uvec2 convert_from_uint(uint value)
{
    return scale_word(value, 0);
}

uvec2 convert_from_int(int value)
{
    uint bits = uint(value);
    return apply_sign(scale_word(mix(bits, 0u - bits, value < 0), 0), bits & SIGN_BIT);
}

uvec2 convert_from_float(float value)
{
    uint bits = floatBitsToUint(value);
    int field = int(bits >> 23) & 255;
    uint fraction = bits & 0x7fffffu;
    uvec2 finite = scale_word(fraction | mix(0u, 0x800000u, field != 0), max(field, 1) - 150);
    return apply_sign(SELECT(field == 255, SELECT(fraction == 0u, INFINITY, QUIET_NAN), finite),
                      bits & SIGN_BIT);
}

// Truncates, in two's complement. GLSL leaves a value that is out of range undefined.
uvec2 convert_to_int64(uvec2 x)
{
    int exponent;
    uvec2 significand = shift_left(unpack_significand(x, exponent), 11);
    uvec2 magnitude = shift_right(significand, clamp(EXPONENT_BIAS + 63 - exponent, 0, 63));
    magnitude = SELECT(exponent < EXPONENT_BIAS, ZERO, magnitude);
    return SELECT(x.y >= SIGN_BIT, subtract_u64(ZERO, magnitude), magnitude);
}

uvec2 convert_to_uint64(uvec2 x)
{
    return convert_to_int64(x);
}

bool convert_to_bool(uvec2 x)
{
    return is_nonzero(x);
}

uint convert_to_uint(uvec2 x)
{
    return convert_to_int64(x).x;
}

int convert_to_int(uvec2 x)
{
    return int(convert_to_uint(x));
}

float convert_to_float(uvec2 x)
{
    int exponent;
    uvec2 significand = unpack_significand(x, exponent);
    int field = exponent - EXPONENT_BIAS + 127;
    uint bits = shift_right_sticky(significand, 27 + max(1 - field, 0)).x;
    bits = (bits + 1u + (bits >> 2 & 1u) >> 2) + (uint(max(field - 1, 0)) << 23);
    bits = mix(mix(bits, 0x7f800000u, field >= 255), 0x7fc00000u, is_nan(x));
    return uintBitsToFloat(bits | get_sign_bit(x));
}
