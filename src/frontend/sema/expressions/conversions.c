// Implicit conversions (GLSL 4.60, 4.1.10; GL_EXT_shader_explicit_arithmetic_types).
#include "frontend/sema/expressions/expressions.h"

// An implicit conversion must preserve the magnitude, though it may lose the sign or precision.
static bool is_widening_conversion(enum glspv_scalar from, enum glspv_scalar to)
{
    uint32_t from_bits = glspv_get_scalar_bit_width(from), to_bits = glspv_get_scalar_bit_width(to);
    if (from == GLSPV_BOOL || to == GLSPV_BOOL || from == GLSPV_UE8M0)
        return false;
    if (glspv_is_small_float(to))
        return to == GLSPV_BFLOAT16 ? from > to : from == GLSPV_E2M1 && to < from;
    if (glspv_is_float(from))
        return glspv_is_float(to) && to_bits > from_bits;
    return to_bits > from_bits || (to_bits == from_bits && !glspv_is_signed(to));
}

bool glspv_has_arithmetic(const struct glspv_sema *sema, enum glspv_scalar scalar)
{
    return glspv_is_available(&sema->source.dialect, &glspv_scalar_arithmetic[scalar].availability);
}

bool glspv_is_scalar_convertible(const struct glspv_sema *sema, enum glspv_scalar from,
                                 enum glspv_scalar to)
{
    if (from == to || !is_widening_conversion(from, to))
        return from == to;
    if (glspv_has_feature(sema, GLSPV_EXPLICIT_CONVERSIONS))
        return true;
    if (!glspv_has_feature(sema, GLSPV_IMPLICIT_CONVERSIONS) || !glspv_has_arithmetic(sema, from) ||
        (from == GLSPV_UINT && to == GLSPV_INT64))
        return false;
    return to != GLSPV_UINT || from != GLSPV_INT || glspv_has_feature(sema, GLSPV_INT_TO_UINT);
}

static bool has_same_shape(const struct glspv_type *a, const struct glspv_type *b)
{
    return a->kind == b->kind && glspv_is_numeric(a) && a->count == b->count &&
           (a->kind != GLSPV_TYPE_MATRIX || a->element->count == b->element->count);
}

bool glspv_is_implicitly_convertible(const struct glspv_sema *sema, const struct glspv_type *from,
                                     const struct glspv_type *to)
{
    return has_same_shape(from, to) ? glspv_is_scalar_convertible(sema, from->scalar, to->scalar)
                                    : glspv_are_types_identical(from, to);
}

static bool is_promotion(enum glspv_scalar from, enum glspv_scalar to)
{
    return glspv_is_float(from) ? to == GLSPV_DOUBLE : to == GLSPV_INT;
}

// GL_NV_gpu_shader5 ranks these conversions higher.
static bool preserves_signedness(enum glspv_scalar from, enum glspv_scalar to)
{
    return glspv_is_integer(from) && glspv_is_integer(to) && glspv_get_scalar_bit_width(to) >= 32 &&
           glspv_is_signed(from) == glspv_is_signed(to);
}

// GLSL 4.60, 6.1.
bool glspv_is_better_conversion(const struct glspv_sema *sema, const struct glspv_type *from,
                                const struct glspv_type *a, const struct glspv_type *b)
{
    if (!glspv_is_numeric(from) || a == b || from == b)
        return false;
    if (from == a)
        return true;
    if (glspv_is_extension_enabled(sema, NV_gpu_shader5) &&
        preserves_signedness(from->scalar, a->scalar) !=
            preserves_signedness(from->scalar, b->scalar))
        return preserves_signedness(from->scalar, a->scalar);
    if (is_promotion(from->scalar, a->scalar) != is_promotion(from->scalar, b->scalar))
        return is_promotion(from->scalar, a->scalar) &&
               (from->scalar == GLSPV_FLOAT || glspv_has_feature(sema, GLSPV_EXPLICIT_CONVERSIONS));
    return a->scalar == GLSPV_FLOAT && b->scalar == GLSPV_DOUBLE;
}

struct glspv_node *glspv_build_argument_conversion(struct glspv_sema *sema,
                                                   const struct glspv_token *loc_token,
                                                   struct glspv_node *value,
                                                   const struct glspv_type *type)
{
    if (type == &glspv_error_type || !glspv_check_readable_leniently(sema, loc_token, value))
        return glspv_build_error_node(sema);
    if (glspv_are_types_identical(value->type, type))
        return value;
    if (!glspv_is_implicitly_convertible(sema, value->type, type))
        return glspv_report_error(sema, loc_token, "cannot convert '%s' to '%s'",
                                  glspv_format_diagnostic_type(sema, value->type),
                                  glspv_format_diagnostic_type(sema, type));
    // glslc allows a storage-only type to widen within its numeric class.
    if (glspv_is_float(value->type->scalar) != glspv_is_float(type->scalar) ||
        glspv_is_strict(sema))
        glspv_require_arithmetic_support(sema, loc_token, value->type);
    return glspv_build_cast(sema, loc_token, type, value);
}

struct glspv_node *glspv_build_implicit_conversion(struct glspv_sema *sema,
                                                   const struct glspv_token *loc_token,
                                                   struct glspv_node *value,
                                                   const struct glspv_type *type)
{
    return glspv_check_readable(sema, loc_token, value)
               ? glspv_build_argument_conversion(sema, loc_token, value, type)
               : glspv_build_error_node(sema);
}

static bool widen_operand(struct glspv_sema *sema, const struct glspv_token *loc_token,
                          struct glspv_node **operand, enum glspv_scalar to)
{
    if (!glspv_is_scalar_convertible(sema, (*operand)->type->scalar, to))
        return false;
    *operand = glspv_build_cast(sema, loc_token, glspv_replace_scalar_type((*operand)->type, to),
                                *operand);
    return true;
}

bool glspv_convert_to_common_type(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                  struct glspv_node **left, struct glspv_node **right)
{
    const struct glspv_type *a = (*left)->type, *b = (*right)->type;
    if (!glspv_is_numeric(a) ||
        !glspv_is_numeric(b)) // with a long vector, only the scalar is converted
        return (a->kind == GLSPV_TYPE_LONG_VECTOR &&
                (b->kind != GLSPV_TYPE_SCALAR ||
                 widen_operand(sema, loc_token, right, a->scalar))) ||
               (b->kind == GLSPV_TYPE_LONG_VECTOR && a->kind == GLSPV_TYPE_SCALAR &&
                widen_operand(sema, loc_token, left, b->scalar));
    return a->scalar == b->scalar || widen_operand(sema, loc_token, left, b->scalar) ||
           widen_operand(sema, loc_token, right, a->scalar);
}
