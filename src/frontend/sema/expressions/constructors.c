// Constructors (GLSL 4.60, 5.4) and initializer lists (4.1.11).
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/extensions/bindless.h"

struct construction {
    struct glspv_sema *sema;
    const struct glspv_token *loc_token;
    const struct glspv_type *type;
    struct glspv_node **arguments;
    uint32_t count;
};

static struct glspv_node *build_and_fold(const struct construction *construction)
{
    return glspv_fold_node(construction->sema, construction->loc_token,
                           glspv_build_node(construction->sema, construction->loc_token,
                                            GLSPV_NODE_CONSTRUCT, construction->type,
                                            construction->arguments, construction->count));
}

static struct glspv_node *report_invalid_argument(const struct construction *construction,
                                                  const struct glspv_type *from)
{
    return glspv_report_error(construction->sema, construction->loc_token,
                              "cannot construct '%s' from '%s'",
                              glspv_format_diagnostic_type(construction->sema, construction->type),
                              glspv_format_diagnostic_type(construction->sema, from));
}

static struct glspv_node *report_count_mismatch(const struct construction *construction,
                                                uint32_t expected, uint32_t actual,
                                                const char *unit)
{
    return glspv_report_error(construction->sema, construction->loc_token,
                              "too %s %s to construct '%s': expected %u, have %u",
                              actual < expected ? "few" : "many", unit,
                              glspv_format_diagnostic_type(construction->sema, construction->type),
                              expected, actual);
}

static bool is_address_type(struct glspv_sema *sema, const struct glspv_token *loc_token,
                            const struct glspv_type *type)
{
    return type == glspv_get_scalar_type(GLSPV_UINT64) ||
           (type == glspv_get_vector_type(GLSPV_UINT, 2) &&
            glspv_require_feature(sema, loc_token, GLSPV_REFERENCE_FROM_UVEC2));
}

static struct glspv_node *construct_numeric_type(const struct construction *construction);

// With only a storage extension, SPIR-V converts an 8- or 16-bit value only to or from a wider type
// of the same numeric class, so `f16vec2(i)` is `f16vec2(vec2(i))`. The conversion isn't folded,
// because SPIR-V then allows no constants of that type.
static struct glspv_node *construct_storage_only_type(const struct construction *construction)
{
    const struct glspv_type *from = construction->arguments[0]->type, *to = construction->type;
    bool is_float = glspv_is_float(to->scalar);
    if (construction->count > 1 || !glspv_is_scalar_or_vector(to)) {
        glspv_require_arithmetic_support(construction->sema, construction->loc_token, to);
    } else if (from->count < to->count || from->kind == GLSPV_TYPE_MATRIX ||
               (!glspv_scalar_storage[from->scalar].name &&
                (glspv_is_float(from->scalar) != is_float || from->scalar == GLSPV_BOOL))) {
        struct construction wide = *construction;
        wide.type = glspv_get_vector_type(is_float                      ? GLSPV_FLOAT
                                          : glspv_is_signed(to->scalar) ? GLSPV_INT
                                                                        : GLSPV_UINT,
                                          to->count);
        struct glspv_node *value = construct_numeric_type(&wide);
        if (glspv_is_error_node(value))
            return value;
        return glspv_build_node(construction->sema, construction->loc_token, GLSPV_NODE_CONSTRUCT,
                                to, GLSPV_NODES(value));
    }
    return glspv_build_node(construction->sema, construction->loc_token, GLSPV_NODE_CONSTRUCT, to,
                            construction->arguments, construction->count);
}

// Small floats don't convert to or from bool, and only constants convert to the OCP float types.
static bool check_small_float_conversion(const struct construction *construction,
                                         const struct glspv_node *argument)
{
    enum glspv_scalar from = argument->type->scalar, to = construction->type->scalar;
    if (from == GLSPV_BOOL || to == GLSPV_BOOL)
        report_invalid_argument(construction, argument->type);
    else if (to >= GLSPV_E2M1 && from != to && argument->kind != GLSPV_NODE_CONSTANT)
        glspv_report_error(construction->sema, construction->loc_token,
                           "only a constant can be converted to '%s'",
                           glspv_format_diagnostic_type(construction->sema, construction->type));
    else
        return true;
    return false;
}

// A storage extension converts an 8- or 16-bit number only to a wider one of its kind, integer or
// floating-point. construct_storage_only_type() checks conversions to small numbers.
static bool is_stored_type_converted(const struct construction *construction,
                                     const struct glspv_type *from)
{
    enum glspv_scalar to = construction->type->scalar;
    return (glspv_is_float(from->scalar) == glspv_is_float(to) && to != GLSPV_BOOL) ||
           glspv_scalar_storage[to].name || glspv_is_small_float(from->scalar) ||
           glspv_require_arithmetic_support(construction->sema, construction->loc_token, from);
}

static bool check_conversion(const struct construction *construction,
                             const struct glspv_node *argument)
{
    if (!is_stored_type_converted(construction, argument->type))
        return false;
    return (!glspv_is_small_float(construction->type->scalar) &&
            !glspv_is_small_float(argument->type->scalar)) ||
           check_small_float_conversion(construction, argument);
}

// A long vector with a specializable length is either converted as a whole or supplies its first
// component.
static bool accepts_long_vector(const struct construction *construction,
                                const struct glspv_type *from)
{
    if (from->kind != GLSPV_TYPE_LONG_VECTOR || construction->type->kind == GLSPV_TYPE_MATRIX)
        return false;
    return !from->length || construction->type->kind == GLSPV_TYPE_SCALAR ||
           (construction->count == 1 && glspv_has_same_length(from, construction->type));
}

// SPIR-V has no conversion to the OCP float types, so each argument is folded separately.
static void fold_arguments(const struct construction *construction)
{
    for (uint32_t i = 0; i < construction->count; i++) {
        const struct glspv_type *from = construction->arguments[i]->type;
        if (from->scalar != construction->type->scalar)
            construction->arguments[i] =
                glspv_build_cast(construction->sema, construction->loc_token,
                                 from->kind == GLSPV_TYPE_MATRIX
                                     ? glspv_create_long_vector_type(construction->sema->ctx,
                                                                     construction->type->scalar,
                                                                     glspv_count_scalars(from))
                                     : glspv_change_component_type(construction->sema->ctx, from,
                                                                   construction->type->scalar),
                                 construction->arguments[i]);
    }
}

static struct glspv_node *construct_numeric_type(const struct construction *construction)
{
    const struct glspv_type *first = construction->arguments[0]->type;
    uint32_t expected = glspv_count_scalars(construction->type), actual = 0;
    bool to_matrix = construction->type->kind == GLSPV_TYPE_MATRIX;
    if (construction->count == 1 && first->kind == GLSPV_TYPE_REFERENCE &&
        is_address_type(construction->sema, construction->loc_token, construction->type))
        return build_and_fold(construction);
    for (uint32_t i = 0; i < construction->count; i++) {
        const struct glspv_type *type = construction->arguments[i]->type;
        if (!glspv_is_numeric(type) && !accepts_long_vector(construction, type))
            return report_invalid_argument(construction, type);
        if (!check_conversion(construction, construction->arguments[i]))
            return glspv_build_error_node(construction->sema);
        if (to_matrix && type->kind == GLSPV_TYPE_MATRIX && construction->count > 1)
            return glspv_report_error(
                construction->sema, construction->loc_token,
                "a matrix argument must be the only argument of the '%s' constructor",
                glspv_format_diagnostic_type(construction->sema, construction->type));
        if (actual >= expected)
            return report_count_mismatch(construction, i, construction->count, "arguments");
        actual += glspv_count_scalars(type);
    }
    if (to_matrix && first->kind == GLSPV_TYPE_MATRIX)
        glspv_require_feature(construction->sema, construction->loc_token,
                              GLSPV_MATRIX_FROM_MATRIX);
    else if (actual < expected && (actual > 1 || first->kind == GLSPV_TYPE_LONG_VECTOR))
        return report_count_mismatch(construction, expected, actual, "components");
    if (construction->type->scalar >= GLSPV_E2M1)
        fold_arguments(construction);
    bool storage_only = glspv_scalar_storage[construction->type->scalar].name &&
                        !glspv_has_arithmetic(construction->sema, construction->type->scalar);
    return storage_only ? construct_storage_only_type(construction) : build_and_fold(construction);
}

const struct glspv_type *glspv_infer_array_sizes(struct glspv_sema *sema,
                                                 const struct glspv_type *type,
                                                 const struct glspv_type *sized)
{
    if (type->kind != GLSPV_TYPE_ARRAY || sized->kind != GLSPV_TYPE_ARRAY || !sized->count)
        return type;
    const struct glspv_type *element = glspv_infer_array_sizes(sema, type->element, sized->element);
    if (type->count && element == type->element)
        return type;
    struct glspv_type *array =
        glspv_copy_bytes(sema->ctx, type->count ? type : sized, sizeof *type);
    array->element = element;
    array->scalar = element->scalar;
    return array;
}

// Each argument initializes one element, member or column.
static struct glspv_node *construct_composite(struct construction *construction)
{
    struct glspv_sema *sema = construction->sema;
    if (construction->type->kind == GLSPV_TYPE_ARRAY &&
        glspv_get_type_contents(construction->type) & GLSPV_HAS_UNSIZED_ARRAY)
        construction->type = glspv_infer_array_sizes(
            sema, construction->type,
            glspv_create_array_type(sema->ctx, construction->arguments[0]->type,
                                    construction->count));
    if (construction->type->length)
        return glspv_report_error(
            sema, construction->loc_token,
            construction->type->kind == GLSPV_TYPE_ARRAY
                ? "an array whose size can be specialized can't be constructed"
                : "a vector whose length can be specialized can't take a list");
    if (construction->type == sema->declarations.yuv_standard)
        return report_invalid_argument(construction, construction->arguments[0]->type);
    if (construction->type->block ||
        (glspv_get_type_contents(construction->type) & GLSPV_HAS_OPAQUE &&
         !glspv_accept_handles(sema, construction->type)))
        return glspv_report_error(
            sema, construction->loc_token,
            "'%s' can't be constructed: it is a block or contains an opaque type",
            glspv_format_diagnostic_type(sema, construction->type));
    if (construction->count != construction->type->count)
        return report_count_mismatch(construction, construction->type->count, construction->count,
                                     "arguments");
    glspv_require_arithmetic_support(sema, construction->loc_token, construction->type);
    for (uint32_t i = 0; i < construction->count; i++) {
        construction->arguments[i] = glspv_build_implicit_conversion(
            sema, construction->loc_token, construction->arguments[i],
            glspv_get_element_type(construction->type, i));
        if (glspv_is_error_node(construction->arguments[i]))
            return construction->arguments[i];
        if (glspv_is_unsized_array(construction->arguments[i]->type))
            return glspv_report_error(sema, construction->loc_token,
                                      "argument %u of the constructor is an unsized array", i + 1);
    }
    return build_and_fold(construction);
}

// GL_KHR_vulkan_glsl: `sampler2DShadow(texture2D, sampler)`.
static struct glspv_node *construct_sampler(const struct construction *construction)
{
    if (construction->type->image.kind != GLSPV_IMAGE_COMBINED || construction->count != 2 ||
        !glspv_uses_rule_set(construction->sema, FOR_VULKAN))
        return report_invalid_argument(construction, construction->arguments[0]->type);
    struct glspv_type texture = *construction->type;
    texture.image.kind = GLSPV_IMAGE_TEXTURE;
    texture.image.shadow = false;
    if (!glspv_are_types_identical(construction->arguments[0]->type, &texture))
        return report_invalid_argument(construction, construction->arguments[0]->type);
    if (construction->arguments[1]->type->kind != GLSPV_TYPE_SAMPLER)
        return report_invalid_argument(construction, construction->arguments[1]->type);
    struct glspv_node *node = build_and_fold(construction);
    node->precision = construction->arguments[0]->precision;
    return node;
}

// GL_NV_cooperative_matrix2 allows converting an accumulator to an A or B matrix, and
// GL_EXT_cooperative_matrix_maintenance1 also the reverse.
static bool can_convert_matrix_use(const struct glspv_sema *sema, const struct glspv_node *from,
                                   const struct glspv_node *to)
{
    bool bidirectional = glspv_is_extension_enabled(sema, EXT_cooperative_matrix_maintenance1);
    if (from->kind != GLSPV_NODE_CONSTANT || to->kind != GLSPV_NODE_CONSTANT)
        return false;
    return *from->scalars == GLSPV_USE_ACCUMULATOR
               ? bidirectional || glspv_is_extension_enabled(sema, NV_cooperative_matrix2)
               : bidirectional && *to->scalars == GLSPV_USE_ACCUMULATOR;
}

bool glspv_is_cooperative_matrix_convertible(const struct glspv_sema *sema,
                                             const struct glspv_type *from,
                                             const struct glspv_type *to)
{
    if (from->kind != to->kind || from->count != to->count)
        return false;
    for (uint32_t i = 0; i < to->count; i++)
        if (!glspv_are_constants_equal(from->parameters[i], to->parameters[i]))
            return i == GLSPV_USE &&
                   can_convert_matrix_use(sema, from->parameters[i], to->parameters[i]);
    return true;
}

// Returns true if the target type can be constructed from a single value of type `from`.
static bool is_castable_from(const struct construction *construction, const struct glspv_type *from)
{
    if (construction->type->kind == GLSPV_TYPE_REFERENCE)
        return from->kind == GLSPV_TYPE_REFERENCE ||
               is_address_type(construction->sema, construction->loc_token, from);
    if (construction->type->kind == GLSPV_TYPE_ACCELERATION_STRUCTURE)
        return from == glspv_get_scalar_type(GLSPV_UINT64) ||
               from == glspv_get_vector_type(GLSPV_UINT, 2);
    return construction->type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX &&
           construction->type->element->kind == GLSPV_TYPE_SCALAR &&
           (!from->element || from->element->kind == GLSPV_TYPE_SCALAR) &&
           (from->kind == GLSPV_TYPE_SCALAR || glspv_is_cooperative_matrix_convertible(
                                                   construction->sema, from, construction->type)) &&
           check_conversion(construction, construction->arguments[0]);
}

struct glspv_node *glspv_build_constructor(struct glspv_sema *sema,
                                           const struct glspv_token *loc_token,
                                           const struct glspv_type *type,
                                           struct glspv_node **arguments, uint32_t count)
{
    struct construction construction = {sema, loc_token, type, arguments, count};
    for (uint32_t i = 0; i < count; i++)
        if (!glspv_check_readable(sema, loc_token, arguments[i]))
            return glspv_build_error_node(sema);
    if (type == &glspv_error_type)
        return glspv_build_error_node(sema);
    if (!count)
        return glspv_report_error(sema, loc_token, "the constructor of '%s' needs arguments",
                                  glspv_format_diagnostic_type(sema, type));
    if (count == 1 &&
        (type->kind == GLSPV_TYPE_IMAGE || arguments[0]->type->kind == GLSPV_TYPE_IMAGE)) {
        struct glspv_node *conversion =
            glspv_build_handle_conversion(sema, loc_token, type, arguments[0]);
        if (conversion)
            return conversion;
    }
    if (glspv_is_numeric(type) || type->kind == GLSPV_TYPE_LONG_VECTOR)
        return construct_numeric_type(&construction);
    if (type->kind == GLSPV_TYPE_ARRAY)
        glspv_require_feature(sema, loc_token, GLSPV_ARRAY_VALUES);
    if (glspv_is_aggregate(type))
        return construct_composite(&construction);
    if (type->kind == GLSPV_TYPE_IMAGE)
        return construct_sampler(&construction);
    if (!is_castable_from(&construction, arguments[0]->type))
        return report_invalid_argument(&construction, arguments[0]->type);
    return count == 1 ? build_and_fold(&construction)
                      : report_count_mismatch(&construction, 1, count, "arguments");
}

struct glspv_node *glspv_build_initializer_list(struct glspv_sema *sema,
                                                const struct glspv_token *loc_token,
                                                const struct glspv_type *type,
                                                struct glspv_node **elements, uint32_t count)
{
    struct construction construction = {sema, loc_token, type, elements, count};
    for (uint32_t i = 0; i < count; i++)
        if (glspv_is_error_node(elements[i]))
            return elements[i];
    if (type == &glspv_error_type)
        return glspv_build_error_node(sema);
    if (!glspv_has_elements(type) && type->kind != GLSPV_TYPE_STRUCT)
        return glspv_report_error(sema, loc_token, "'%s' can't be initialized with a list",
                                  glspv_format_diagnostic_type(sema, type));
    return construct_composite(&construction);
}

struct glspv_node *glspv_build_explicit_cast(struct glspv_sema *sema,
                                             const struct glspv_token *loc_token,
                                             const struct glspv_type *type,
                                             struct glspv_node *value)
{
    if (glspv_is_aggregate(type) || glspv_is_opaque(type))
        return glspv_report_error(sema, loc_token, "cannot cast to '%s'",
                                  glspv_format_diagnostic_type(sema, type));
    return glspv_build_constructor(sema, loc_token, type, &value, 1);
}

struct glspv_node *glspv_build_nonuniform(struct glspv_sema *sema,
                                          const struct glspv_token *loc_token,
                                          struct glspv_node *value)
{
    if (glspv_is_error_node(value) || value->op == GLSPV_OP_NONUNIFORM)
        return value;
    if (value->type->kind == GLSPV_TYPE_VOID || value->type->kind == GLSPV_TYPE_STRING ||
        glspv_is_unsized_array(value->type))
        return glspv_report_error(sema, loc_token, "'nonuniformEXT' does not accept the type '%s'",
                                  glspv_format_diagnostic_type(sema, value->type));
    return glspv_build_operation(sema, loc_token, GLSPV_OP_NONUNIFORM, value->type, &value, 1);
}
