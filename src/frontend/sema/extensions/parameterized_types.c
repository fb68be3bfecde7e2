// The types that have parameters in angle brackets: cooperative matrices and vectors, long vectors,
// tensors, and tensor layouts and views.
#include "frontend/sema/extensions/extensions.h"
#include "tree/evaluate.h"

enum { MAX_LAYOUT_DIMENSIONS = 5, LAST_CLAMP_MODE = 4 };

struct request {
    struct glspv_sema *sema;
    const struct glspv_token *loc_token;
    enum glspv_type_family family;
    const struct glspv_type *component;
    struct glspv_node **arguments;
    uint32_t count;
};

// Returns 1 if `node` has no default, such as a cooperative matrix's length.
static int64_t get_default_integer(struct glspv_sema *sema, const struct glspv_node *node)
{
    node = glspv_evaluate_default_value(sema, node);
    return node ? glspv_extend_integer_bits(node->type->scalar, *node->scalars) : 1;
}

int64_t glspv_get_type_parameter(struct glspv_sema *sema, const struct glspv_type *type,
                                 uint32_t index)
{
    return get_default_integer(sema, type->parameters[index]);
}

// Returns parameter `index` as the 32-bit integer that SPIR-V requires. An omitted parameter is
// `min_value`.
static const struct glspv_node *check_integer_parameter(const struct request *request,
                                                        uint32_t index, int64_t min_value,
                                                        int64_t max_value)
{
    if (index >= request->count)
        return glspv_build_integer_constant(request->sema, request->loc_token, GLSPV_UINT,
                                            min_value);
    struct glspv_node *value = request->arguments[index];
    if (!glspv_is_integer_scalar_type(value->type) || !glspv_is_constant_expression(value))
        return glspv_report_error(request->sema, request->loc_token,
                                  "type parameter %u of '%s' must be a constant integer expression",
                                  index + 1, request->loc_token->identifier->text);
    if (value->kind != GLSPV_NODE_CONSTANT)
        return glspv_get_scalar_bit_width(value->type->scalar) == 32
                   ? value
                   : glspv_build_cast(request->sema, request->loc_token,
                                      glspv_get_scalar_type(GLSPV_UINT), value);
    int64_t number = get_default_integer(request->sema, value);
    if (number < min_value || number > max_value)
        return glspv_report_error(request->sema, request->loc_token,
                                  "type parameter %lld is out of range", (long long)number);
    return glspv_build_integer_constant(request->sema, request->loc_token, GLSPV_UINT, number);
}

static const struct glspv_type *
create_parameterized_type(const struct request *request, enum glspv_type_kind kind,
                          const struct glspv_node *const *parameters, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (glspv_is_error_node(parameters[i]))
            return &glspv_error_type;
    struct glspv_type *type = GLSPV_NEW(request->sema->ctx, struct glspv_type, 1);
    *type =
        (struct glspv_type){kind, request->component ? request->component->scalar : GLSPV_UINT,
                            count, request->component,
                            .parameters = glspv_copy_bytes(request->sema->ctx, parameters,
                                                           count * sizeof(struct glspv_node *))};
    return type;
}

static const struct glspv_type *report_invalid_component(const struct request *request)
{
    return glspv_report_error(request->sema, request->loc_token,
                              "'%s' can't have components of type '%s'",
                              request->loc_token->identifier->text,
                              glspv_format_diagnostic_type(request->sema, request->component))
        ->type;
}

// Cooperative instructions don't accept BufferBlock. KHR matrices and NV vectors require the Vulkan
// memory model; as in glslc, NV matrices use it if the target supports it.
static void enable_memory_modes(const struct request *request, bool memory_model)
{
    request->sema->unit->modes[GLSPV_MODE_STORAGE_BUFFER] = true;
    request->sema->unit->modes[GLSPV_MODE_VULKAN_MEMORY_MODEL] |= memory_model;
}

static const struct glspv_type *build_matrix_type(const struct request *request)
{
    if (request->component == glspv_get_scalar_type(GLSPV_BOOL) ||
        request->component->scalar >= GLSPV_E2M1)
        return report_invalid_component(request);
    const struct glspv_node *values[GLSPV_USE + 1];
    for (uint32_t i = 0; i < request->count; i++)
        values[i] = i == GLSPV_USE ? check_integer_parameter(request, i, 0, GLSPV_USE_ACCUMULATOR)
                                   : check_integer_parameter(request, i, 1, INT32_MAX);
    if (request->count > GLSPV_USE)
        values[GLSPV_SCOPE] = check_integer_parameter(request, GLSPV_SCOPE, GLSPV_WORKGROUP_MATRIX,
                                                      GLSPV_SUBGROUP_MATRIX);

    enable_memory_modes(request, request->count > GLSPV_USE ||
                                     request->sema->ctx->options.spirv_version >= GLSPV_SPIRV(3));
    return create_parameterized_type(request, GLSPV_TYPE_COOPERATIVE_MATRIX, values,
                                     request->count);
}

// The NV types encode the numeric class in their name, and the bit width in their first parameter.
static const struct glspv_type *build_nv_matrix_type(const struct request *request)
{
    bool is_float = request->family == GLSPV_FCOOPMAT;
    int64_t bits = 0;
    if (!glspv_evaluate_integer_constant(request->sema, request->loc_token, request->arguments[0],
                                         "the width of a component", &bits))
        return &glspv_error_type;
    for (int scalar = GLSPV_INT8; scalar <= GLSPV_DOUBLE; scalar++)
        if (glspv_get_scalar_bit_width(scalar) == bits && glspv_is_float(scalar) == is_float &&
            glspv_is_signed(scalar) == (request->family == GLSPV_ICOOPMAT) &&
            (is_float || bits <= 32))
            return build_matrix_type(&(struct request){
                request->sema, request->loc_token, request->family, glspv_get_scalar_type(scalar),
                request->arguments + 1, request->count - 1});
    return glspv_report_error(request->sema, request->loc_token,
                              "'%s' has no components of %lld bits",
                              request->loc_token->identifier->text, (long long)bits)
        ->type;
}

// `build_vector_type<float, 3>` is `vec3`.
static const struct glspv_type *build_vector_type(const struct request *request)
{
    enum glspv_scalar scalar = request->component->scalar;
    bool cooperative = request->family == GLSPV_COOPVEC;
    if (cooperative && (scalar == GLSPV_BOOL || scalar >= GLSPV_E2M1))
        return report_invalid_component(request);
    int64_t max_value = request->sema->ctx->limits.object_scalars;
    const struct glspv_node *length = check_integer_parameter(request, 0, 1, max_value);
    if (glspv_is_error_node(length))
        return &glspv_error_type;
    int64_t count = get_default_integer(request->sema, length);
    bool fixed = length->kind == GLSPV_NODE_CONSTANT;
    if (fixed && !cooperative && count >= 2 && count <= 4)
        return glspv_get_vector_type(scalar, (uint32_t)count);
    struct glspv_type *type = glspv_create_long_vector_type(
        request->sema->ctx, scalar, count < 1 || count > max_value ? 1 : (uint32_t)count);
    type->length = fixed ? nullptr : length;
    type->cooperative = cooperative;
    enable_memory_modes(request, cooperative);
    return type;
}

static const struct glspv_type *build_vector_matrix_type(const struct request *request)
{
    const struct glspv_node *values[GLSPV_USE + 1];
    for (uint32_t i = 0; i <= GLSPV_USE; i++)
        values[i] = check_integer_parameter(request, i, i == GLSPV_ROWS || i == GLSPV_COLUMNS,
                                            i == GLSPV_USE ? GLSPV_USE_ACCUMULATOR : INT32_MAX);
    const struct glspv_type *type =
        create_parameterized_type(request, GLSPV_TYPE_VECTOR_MATRIX, values, GLSPV_COUNT(values));
    if (type == &glspv_error_type)
        return type;
    if (values[0]->kind == GLSPV_NODE_CONSTANT &&
        !glspv_is_vector_component_type(*values[0]->scalars))
        glspv_report_error(
            request->sema, request->loc_token,
            "component type %u of 'coopvecmatEXT' is not a gl_ComponentType constant",
            (uint32_t)*values[0]->scalars);
    if (values[GLSPV_USE]->kind == GLSPV_NODE_CONSTANT &&
        *values[GLSPV_USE]->scalars == GLSPV_USE_B)
        glspv_report_error(request->sema, request->loc_token,
                           "the use of 'coopvecmatEXT' must be gl_MatrixUseA or "
                           "gl_MatrixUseAccumulator, not gl_MatrixUseB");
    enable_memory_modes(request, true);
    return type;
}

static const struct glspv_type *build_tensor_type(const struct request *request)
{
    // clang-format off
    static const struct glspv_feature_info of_small_floats[] = {
        {"a tensor of 'bfloat16_t'", WITH(ARM_tensors_bfloat16)},
        {"a tensor of 'floate5m2_t'", WITH(ARM_tensors_float_e5m2)},
        {"a tensor of 'floate4m3_t'", WITH(ARM_tensors_float_e4m3)},
    };
    // clang-format on
    enum glspv_scalar scalar = request->component->scalar;
    if (scalar >= GLSPV_E2M1)
        return report_invalid_component(request);
    if (glspv_is_small_float(scalar))
        glspv_require_feature_info(request->sema, request->loc_token,
                                   &of_small_floats[scalar - GLSPV_BFLOAT16]);
    const struct glspv_node *rank = check_integer_parameter(request, 0, 1, INT32_MAX);
    return create_parameterized_type(request, GLSPV_TYPE_TENSOR, &rank, 1);
}

// The default of a specialization constant is checked too, because it determines the count of other
// operands.
static const struct glspv_node *check_dimension_count(const struct request *request)
{
    const struct glspv_node *rank = check_integer_parameter(request, 0, 1, MAX_LAYOUT_DIMENSIONS);
    if (glspv_is_error_node(rank) ||
        (get_default_integer(request->sema, rank) >= 1 &&
         get_default_integer(request->sema, rank) <= MAX_LAYOUT_DIMENSIONS))
        return rank;
    return glspv_report_error(request->sema, request->loc_token,
                              "a tensor layout or view has from 1 to %d dimensions, not %lld",
                              MAX_LAYOUT_DIMENSIONS,
                              (long long)get_default_integer(request->sema, rank));
}

static const struct glspv_type *build_tensor_layout_type(const struct request *request)
{
    const struct glspv_node *rank = check_dimension_count(request);
    return create_parameterized_type(
        request, GLSPV_TYPE_TENSOR_LAYOUT,
        (const struct glspv_node *[]){rank,
                                      check_integer_parameter(request, 1, 0, LAST_CLAMP_MODE)},
        2);
}

static const struct glspv_type *build_tensor_view_type(const struct request *request)
{
    const struct glspv_node *values[2 + MAX_LAYOUT_DIMENSIONS] = {check_dimension_count(request)};
    if (glspv_is_error_node(values[0]))
        return &glspv_error_type;
    values[1] = request->count > 1 ? request->arguments[1]
                                   : glspv_build_integer_constant(request->sema, request->loc_token,
                                                                  GLSPV_BOOL, false);
    if (values[1]->type != glspv_get_scalar_type(GLSPV_BOOL) ||
        !glspv_is_constant_expression(values[1]))
        return glspv_report_error(request->sema, request->loc_token,
                                  "the second parameter of '%s' must be a constant 'bool'",
                                  request->loc_token->identifier->text)
            ->type;
    uint32_t rank = (uint32_t)get_default_integer(request->sema, values[0]), seen = 0;
    for (uint32_t i = 0; i < rank; i++) {
        values[2 + i] =
            check_integer_parameter(request, 2 + i, 2 + i < request->count ? 0 : i, rank - 1);
        seen |= glspv_is_error_node(values[2 + i])
                    ? 0
                    : 1U << (uint64_t)get_default_integer(request->sema, values[2 + i]) % 32;
    }
    if (request->count > 2 + rank || seen != (1U << rank) - 1)
        return glspv_report_error(request->sema, request->loc_token,
                                  "a view's permutation must have each of its %u dimensions once",
                                  rank)
            ->type;
    return create_parameterized_type(request, GLSPV_TYPE_TENSOR_VIEW, values, 2 + rank);
}

static const struct {
    const struct glspv_type *(*make)(const struct request *request);
    uint8_t min_count, max_count; // of constant parameters
    const char *expected_parameters;
} families[] = {
    [GLSPV_FCOOPMAT] = {build_nv_matrix_type, 4, 4, "four constants"},
    [GLSPV_ICOOPMAT] = {build_nv_matrix_type, 4, 4, "four constants"},
    [GLSPV_UCOOPMAT] = {build_nv_matrix_type, 4, 4, "four constants"},
    [GLSPV_TENSOR_LAYOUT] = {build_tensor_layout_type, 1, 2, "one or two constants"},
    [GLSPV_TENSOR_VIEW] = {build_tensor_view_type, 1, 2 + MAX_LAYOUT_DIMENSIONS,
                           "from one to seven constants"},
    [GLSPV_COOPVECMAT] = {build_vector_matrix_type, 4, 4, "four constants"},
    [GLSPV_COOPMAT] = {build_matrix_type, 4, 4, "a type and four constants"},
    [GLSPV_COOPVEC] = {build_vector_type, 1, 1, "a type and a length"},
    [GLSPV_LONG_VECTOR] = {build_vector_type, 1, 1, "a type and a length"},
    [GLSPV_TENSOR] = {build_tensor_type, 1, 1, "a type and a rank"},
};

const struct glspv_type *
glspv_build_parameterized_type(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               enum glspv_type_family family, const struct glspv_type *component,
                               struct glspv_node **parameters, uint32_t count)
{
    struct request request = {sema, loc_token, family, component, parameters, count};
    if (count < families[family].min_count || count > families[family].max_count)
        return glspv_report_error(sema, loc_token, "'%s' requires %s", loc_token->identifier->text,
                                  families[family].expected_parameters)
            ->type;
    // A `spirv_type` has no arithmetic, so its matrix can only be loaded, stored and copied.
    if (family == GLSPV_COOPMAT && component->kind == GLSPV_TYPE_INTRINSIC)
        return build_matrix_type(&request);
    return component && component->kind != GLSPV_TYPE_SCALAR ? report_invalid_component(&request)
                                                             : families[family].make(&request);
}
