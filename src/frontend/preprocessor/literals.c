// Parses number and string literals. A malformed literal becomes an invalid token, which is an
// error only if it reaches the parser.
#include "frontend/preprocessor/state.h"
#include "tree/tree.h"

#include <stdlib.h>

static void mark_invalid(struct glspv_identifier *identifier, const char *error_message)
{
    identifier->kind = GLSPV_TOKEN_INVALID;
    identifier->error_message = error_message;
}

// Returns 16 or more if `c` isn't a hexadecimal digit.
static unsigned get_digit_value(char c)
{
    if (glspv_is_digit(c))
        return (unsigned)(c - '0');
    c |= 0x20;
    return c >= 'a' && c <= 'f' ? (unsigned)(c - 'a' + 10) : 16;
}

// Suffixes ignore case, whatever the locale.
static bool is_suffix(const char *text, const char *suffix)
{
    for (; *suffix; text++, suffix++)
        if ((*text | 0x20) != *suffix)
            return false;
    return !*text;
}

// Inline, so that `base` is a constant.
static GLSPV_INLINE void read_integer(struct glspv_identifier *identifier, const char *cursor,
                                      unsigned base)
{
    static const struct {
        char suffix[3];
        uint8_t kind, bits;
    } forms[] = {
        {"", GLSPV_TOKEN_INT, 32},    {"u", GLSPV_TOKEN_UINT, 32},
        {"s", GLSPV_TOKEN_INT16, 16}, {"us", GLSPV_TOKEN_UINT16, 16},
        {"l", GLSPV_TOKEN_INT64, 64}, {"ul", GLSPV_TOKEN_UINT64, 64},
    };
    const char *first = cursor;
    uint64_t value = 0;
    bool overflow = false;
    for (unsigned digit; (digit = get_digit_value(*cursor)) < base; cursor++) {
        overflow |= value >> 59 && value > (UINT64_MAX - digit) / base;
        value = value * base + digit;
    }
    size_t form = 0;
    while (form < GLSPV_COUNT(forms) && !is_suffix(cursor, forms[form].suffix))
        form++;
    if (glspv_is_digit(*cursor)) {
        mark_invalid(identifier, "invalid digit in octal literal");
    } else if (cursor == first || form == GLSPV_COUNT(forms)) {
        mark_invalid(identifier, "invalid suffix on integer literal");
    } else if (overflow || value >> (forms[form].bits - 1) > 1) {
        mark_invalid(identifier, "integer literal is too large for its type");
    } else {
        identifier->kind = forms[form].kind;
        identifier->bits = value;
    }
}

// `digits` times ten to the `exponent`, correctly rounded.
static double compute_decimal_value(struct glspv_context *ctx, const char *digits, size_t count,
                                    int exponent)
{
    // Text without a decimal point is parsed identically in every locale.
    if (count > 15 || abs(exponent) > 22)
        return strtod(glspv_format_string(ctx, "%.*se%d", (int)count, digits, exponent), nullptr);

    // Both factors are exact in a double, so there is one rounding.
    static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                           1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                           1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    int64_t integer = 0;
    for (size_t i = 0; i < count; i++)
        integer = integer * 10 + (digits[i] - '0');
    double significand = (double)integer, scale = powers_of_ten[abs(exponent)];
    return exponent < 0 ? significand / scale : significand * scale;
}

// Returns the end of an exponent's sign and digits, or NULL if it has no digits.
static const char *read_exponent(const char *cursor, int *exponent)
{
    int sign = *cursor == '-' ? -1 : 1, magnitude = 0;
    cursor += *cursor == '-' || *cursor == '+';
    if (!glspv_is_digit(*cursor))
        return nullptr;
    for (; glspv_is_digit(*cursor); cursor++)
        if (magnitude < 100000)
            magnitude = magnitude * 10 + (int)get_digit_value(*cursor);
    *exponent += sign * magnitude;
    return cursor;
}

static void read_float(struct glspv_context *ctx, struct glspv_identifier *identifier)
{
    static const struct {
        char suffix[8];
        uint8_t kind, scalar;
    } forms[] = {
        {"", GLSPV_TOKEN_FLOAT, GLSPV_FLOAT},          {"f", GLSPV_TOKEN_FLOAT, GLSPV_FLOAT},
        {"lf", GLSPV_TOKEN_DOUBLE, GLSPV_DOUBLE},      {"hf", GLSPV_TOKEN_FLOAT16, GLSPV_FLOAT16},
        {"fe2m1", GLSPV_TOKEN_E2M1, GLSPV_E2M1},       {"fe3m2", GLSPV_TOKEN_E3M2, GLSPV_E3M2},
        {"fe2m3", GLSPV_TOKEN_E2M3, GLSPV_E2M3},       {"fue8m0", GLSPV_TOKEN_UE8M0, GLSPV_UE8M0},
        {"fmxint8", GLSPV_TOKEN_MXINT8, GLSPV_MXINT8},
    };
    char digits[GLSPV_MAX_TOKEN_LENGTH];
    size_t count = 0;
    int exponent = 0;
    const char *cursor = identifier->text;
    while (glspv_is_digit(*cursor))
        digits[count++] = *cursor++;
    if (*cursor == '.')
        for (cursor++; glspv_is_digit(*cursor); exponent--)
            digits[count++] = *cursor++;
    if (*cursor == 'e' || *cursor == 'E')
        cursor = read_exponent(cursor + 1, &exponent);

    if (!cursor) {
        mark_invalid(identifier, "exponent has no digits");
        return;
    }
    size_t form = 0;
    while (form < GLSPV_COUNT(forms) && !is_suffix(cursor, forms[form].suffix))
        form++;
    if (form == GLSPV_COUNT(forms)) {
        mark_invalid(identifier, "invalid suffix on floating-point literal");
        return;
    }
    double value = compute_decimal_value(ctx, digits, count, exponent);
    if (forms[form].scalar == GLSPV_FLOAT && (double)(float)value != value)
        identifier->flags |= GLSPV_WORD_ROUNDED;
    // Avoid double rounding when the double lies exactly halfway between two floats.
    if (forms[form].scalar == GLSPV_FLOAT &&
        glspv_encode_float(GLSPV_DOUBLE, value) << 35 == UINT64_C(1) << 63)
        value = strtof(glspv_format_string(ctx, "%.*se%d", (int)count, digits, exponent), nullptr);
    identifier->kind = forms[form].kind;
    identifier->bits = glspv_encode_float(forms[form].scalar, value);
}

void glspv_pp_read_number(struct glspv_context *ctx, struct glspv_identifier *identifier)
{
    const char *text = identifier->text, *rest = text;
    while (glspv_is_digit(*rest))
        rest++;
    if (text[0] == '0' && (text[1] | 0x20) == 'x')
        read_integer(identifier, text + 2, 16);
    else if (*rest == '.' || (*rest | 0x20) == 'e')
        read_float(ctx, identifier);
    else if (*rest && (is_suffix(rest, "f") || is_suffix(rest, "lf") || is_suffix(rest, "hf")))
        mark_invalid(identifier, "floating-point literal needs a decimal point or an exponent");
    else if (text[0] == '0')
        read_integer(identifier, text, 8);
    else
        read_integer(identifier, text, 10);
    if (identifier->kind == GLSPV_TOKEN_INVALID)
        identifier->error_message =
            glspv_format_string(ctx, "%s: '%s'", identifier->error_message, text);
}

// Parses the escape sequence after a backslash. Returns its end, or NULL if it is invalid.
static const char *read_escape(const char *cursor, char *value)
{
    static const char letters[] = "'\"?\\abfnrtv", values[] = "'\"?\\\a\b\f\n\r\t\v";
    const char *letter = *cursor ? strchr(letters, *cursor) : nullptr;
    if (letter) {
        *value = values[letter - letters];
        return cursor + 1;
    }
    unsigned base = *cursor == 'x' ? 16 : 8, code = 0;
    const char *first = cursor + (base == 16);
    for (cursor = first; get_digit_value(*cursor) < base && (base == 16 || cursor < first + 3);
         cursor++)
        code = code * base + get_digit_value(*cursor);
    *value = (char)code;
    return cursor > first ? cursor : nullptr;
}

void glspv_pp_read_string(struct glspv_context *ctx, struct glspv_identifier *identifier)
{
    char *out = glspv_alloc(ctx, identifier->length);
    const char *cursor = identifier->text + 1;
    identifier->string = out;
    for (; cursor && *cursor && *cursor != '"'; out++) {
        *out = *cursor++;
        if (*out == '\\')
            cursor = read_escape(cursor, out);
    }
    if (!cursor)
        mark_invalid(identifier, glspv_format_string(ctx, "unknown escape sequence in string %s",
                                                     identifier->text));
    else if (!*cursor)
        mark_invalid(identifier, "missing terminating '\"' character");
}
