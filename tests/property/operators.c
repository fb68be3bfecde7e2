// The componentwise operations that programs use. Patterns keep operands in their domains.
#include "program.h"

#define DEFINE(name, value)                                                                        \
    static uint32_t name(uint32_t a, uint32_t b)                                                   \
    {                                                                                              \
        (void)b;                                                                                   \
        return (uint32_t)(value);                                                                  \
    }

// clang-format off
DEFINE(negate, 0 - a)
DEFINE(complement, ~a)
DEFINE(invert, !a)
DEFINE(absolute, (int32_t)a < 0 ? 0 - a : a)
DEFINE(add, a + b)
DEFINE(subtract, a - b)
DEFINE(multiply, a * b)
DEFINE(signed_divide, (int32_t)a / (int32_t)((b & 7) + 1))
DEFINE(unsigned_divide, a / (b | 1))
DEFINE(unsigned_remainder, a % (b | 1))
DEFINE(bit_and, a & b)
DEFINE(bit_or, a | b)
DEFINE(bit_xor, a ^ b)
DEFINE(shift_left, a << (b & 31))
DEFINE(signed_shift_right, (int32_t)a >> (b & 31))
DEFINE(unsigned_shift_right, a >> (b & 31))
DEFINE(signed_min, (int32_t)a < (int32_t)b ? a : b)
DEFINE(unsigned_max, a > b ? a : b)
DEFINE(signed_less, (int32_t)a < (int32_t)b)
DEFINE(signed_at_least, (int32_t)a >= (int32_t)b)
DEFINE(unsigned_greater, a > b)
DEFINE(unsigned_at_most, a <= b)
DEFINE(not_equal, a != b)
DEFINE(equal, a == b)
DEFINE(add_int8, (int8_t)(a + b))
DEFINE(multiply_uint8, (uint8_t)(a * b))
DEFINE(extend_int8, (int8_t)a)
DEFINE(shift_int16, (int16_t)a >> (b & 15))
DEFINE(divide_int16, (int16_t)a / (int32_t)((b & 7) + 1))
DEFINE(subtract_uint16, (uint16_t)(a - b))
DEFINE(complement_uint16, (uint16_t)~a)
DEFINE(multiply_high, (int64_t)(int32_t)a * (int32_t)b >> 32)
DEFINE(average_uint64, ((uint64_t)a + b) >> 1)
DEFINE(copy_value, a)
DEFINE(compare_int16, (int16_t)a < (int16_t)b)
DEFINE(compare_uint8, (uint8_t)a > (uint8_t)b)
DEFINE(look_up_uint8, get_lookup_value((uint8_t)a))

enum {
    INTS = 1 << INT, UINTS = 1 << UINT, BOOLS = 1 << BOOL, FLOATS = 1 << FLOAT,
    INTEGERS = INTS | UINTS, SIGNED = INTS | FLOATS, NUMBERS = INTEGERS | FLOATS,
    LINEAR = SCALAR | VECTOR,
};

const struct operation operations[] = {
    {"(- %s)",                   nullptr, NUMBERS,  LINEAR | MATRIX, UNARY,            negate},
    {"(~%s)",                    nullptr, INTEGERS, LINEAR,          UNARY,            complement},
    {"(!%s)",                    nullptr, BOOLS,    SCALAR,          UNARY,            invert},
    {"not(%s)",                  nullptr, BOOLS,    VECTOR,          UNARY,            invert},
    {"abs(%s)",                  nullptr, SIGNED,   LINEAR,          UNARY,            absolute},
    {"(%s + %s)",                "+=", NUMBERS,  LINEAR | MATRIX, BINARY_OR_SCALAR, add},
    {"(%s - %s)",                "-=", NUMBERS,  LINEAR | MATRIX, BINARY_OR_SCALAR, subtract},
    {"(%s * %s)",                "*=", NUMBERS,  LINEAR,          BINARY_OR_SCALAR, multiply},
    {"matrixCompMult(%s, %s)",   nullptr, FLOATS,   MATRIX,          BINARY,           multiply},
    {"(%s / ((%s & 7) + 1))",    nullptr, INTS,     LINEAR,          BINARY_OR_SCALAR, signed_divide},
    {"(%s / (%s | 1u))",         nullptr, UINTS,    LINEAR,          BINARY_OR_SCALAR, unsigned_divide},
    {"(%s %% (%s | 1u))",        nullptr, UINTS,    LINEAR,          BINARY_OR_SCALAR, unsigned_remainder},
    {"(%s & %s)",                "&=", INTEGERS, LINEAR,          BINARY_OR_SCALAR, bit_and},
    {"(%s | %s)",                "|=", INTEGERS, LINEAR,          BINARY_OR_SCALAR, bit_or},
    {"(%s ^ %s)",                "^=", INTEGERS, LINEAR,          BINARY_OR_SCALAR, bit_xor},
    {"(%s ^^ %s)",               nullptr, BOOLS,    SCALAR,          BINARY,           bit_xor},
    {"(%s << (%s & 31))",        nullptr, INTEGERS, LINEAR,          BINARY_OR_SCALAR, shift_left},
    {"(%s >> (%s & 31))",        nullptr, INTS,     LINEAR,          BINARY_OR_SCALAR, signed_shift_right},
    {"(%s >> (%s & 31u))",       nullptr, UINTS,    LINEAR,          BINARY_OR_SCALAR, unsigned_shift_right},
    {"min(%s, %s)",              nullptr, SIGNED,   LINEAR,          BINARY_OR_SCALAR, signed_min},
    {"max(%s, %s)",              nullptr, UINTS,    LINEAR,          BINARY_OR_SCALAR, unsigned_max},
    {"(%s < %s)",                nullptr, SIGNED,   SCALAR,          COMPARISON,       signed_less},
    {"(%s >= %s)",               nullptr, SIGNED,   SCALAR,          COMPARISON,       signed_at_least},
    {"(%s > %s)",                nullptr, UINTS,    SCALAR,          COMPARISON,       unsigned_greater},
    {"(%s <= %s)",               nullptr, UINTS,    SCALAR,          COMPARISON,       unsigned_at_most},
    {"lessThan(%s, %s)",         nullptr, SIGNED,   VECTOR,          COMPARISON,       signed_less},
    {"greaterThan(%s, %s)",      nullptr, UINTS,    VECTOR,          COMPARISON,       unsigned_greater},
    {"notEqual(%s, %s)",         nullptr, NUMBERS | BOOLS, VECTOR,   COMPARISON,       not_equal},
    {"(%s == %s)",               nullptr, NUMBERS,  SCALAR,          COMPARISON,       equal},
};

const struct operation explicit_type_operations[] = {
    {"int(int8_t(%s) + int8_t(%s))",             nullptr, INTS,   SCALAR, BINARY,     add_int8},
    {"uint(uint8_t(%s) * uint8_t(%s))",          nullptr, UINTS,  SCALAR, BINARY,     multiply_uint8},
    {"uint(int8_t(%s))",                         nullptr, UINTS,  SCALAR, UNARY,      extend_int8},
    {"int(int16_t(%s) >> (%s & 15))",            nullptr, INTS,   SCALAR, BINARY,     shift_int16},
    {"int(int16_t(%s) / int16_t((%s & 7) + 1))", nullptr, INTS,   SCALAR, BINARY,     divide_int16},
    {"uint(uint16_t(%s) - uint16_t(%s))",        nullptr, UINTS,  SCALAR, BINARY,     subtract_uint16},
    {"uint(~uint16_t(%s))",                      nullptr, UINTS,  SCALAR, UNARY,      complement_uint16},
    {"int((int64_t(%s) * int64_t(%s)) >> 32)",   nullptr, INTS,   SCALAR, BINARY,     multiply_high},
    {"uint((uint64_t(%s) + uint64_t(%s)) >> 1)", nullptr, UINTS,  SCALAR, BINARY,     average_uint64},
    {"float(float16_t(%s))",                     nullptr, FLOATS, SCALAR, UNARY,      copy_value},
    {"float(double(%s) - double(%s))",           nullptr, FLOATS, SCALAR, BINARY,     subtract},
    {"(int16_t(%s) < int16_t(%s))",              nullptr, INTS,   SCALAR, COMPARISON, compare_int16},
    {"(uint8_t(%s) > uint8_t(%s))",              nullptr, UINTS,  SCALAR, COMPARISON, compare_uint8},
    {"lookup_table[uint8_t(%s)]",                nullptr, UINTS,  SCALAR, UNARY,      look_up_uint8},
};
// clang-format on

const unsigned operation_count = COUNT_OF(operations);
const unsigned explicit_type_operation_count = COUNT_OF(explicit_type_operations);

uint32_t get_lookup_value(uint32_t index)
{
    return 3 * index + 1;
}
