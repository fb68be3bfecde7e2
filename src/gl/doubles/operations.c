// Constructors, operators and built-in functions of doubles, as calls of the library.
#include "gl/doubles/doubles.h"

#include <assert.h>

enum { MAX_SCALAR_COUNT = 16, MAX_OPERAND_COUNT = 3 };

// These library functions apply to each component.
static const char *const component_functions[GLSPV_OP_COUNT] = {
    [GLSPV_OP_NEGATE] = "negate_double",
    [GLSPV_OP_ADD] = "add_doubles",
    [GLSPV_OP_SUBTRACT] = "subtract_doubles",
    [GLSPV_OP_MULTIPLY] = "multiply_doubles",
    [GLSPV_OP_COMPONENT_MULTIPLY] = "multiply_doubles",
    [GLSPV_OP_DIVIDE] = "divide_doubles",
    [GLSPV_OP_MODULO] = "compute_modulus",
    [GLSPV_OP_LESS] = "is_less",
    [GLSPV_OP_GREATER] = "is_greater",
    [GLSPV_OP_LESS_EQUAL] = "is_less_or_equal",
    [GLSPV_OP_GREATER_EQUAL] = "is_greater_or_equal",
    [GLSPV_OP_COMPONENT_EQUAL] = "is_equal",
    [GLSPV_OP_COMPONENT_NOT_EQUAL] = "is_not_equal",
    [GLSPV_OP_SQRT] = "compute_square_root",
    [GLSPV_OP_INVERSE_SQRT] = "compute_inverse_square_root",
    [GLSPV_OP_ABS] = "clear_sign",
    [GLSPV_OP_SIGN] = "compute_sign",
    [GLSPV_OP_FLOOR] = "round_down",
    [GLSPV_OP_TRUNC] = "round_toward_zero",
    [GLSPV_OP_ROUND] = "round_to_even",
    [GLSPV_OP_ROUND_EVEN] = "round_to_even",
    [GLSPV_OP_CEIL] = "round_up",
    [GLSPV_OP_FRACT] = "compute_fraction",
    [GLSPV_OP_LDEXP] = "scale_by_power_of_two",
    [GLSPV_OP_MIN] = "select_minimum",
    [GLSPV_OP_MAX] = "select_maximum",
    [GLSPV_OP_CLAMP] = "clamp_double",
    [GLSPV_OP_MIX] = "interpolate_linearly",
    [GLSPV_OP_STEP] = "compute_step",
    [GLSPV_OP_SMOOTH_STEP] = "compute_smooth_step",
    [GLSPV_OP_IS_NAN] = "is_nan",
    [GLSPV_OP_IS_INF] = "is_infinite",
    [GLSPV_OP_FMA] = "multiply_and_add",
};

// These have an overload for each type.
static const char *const overloaded_functions[GLSPV_OP_COUNT] = {
    [GLSPV_OP_LENGTH] = "compute_length",       [GLSPV_OP_DISTANCE] = "compute_distance",
    [GLSPV_OP_CROSS] = "compute_cross_product", [GLSPV_OP_NORMALIZE] = "normalize_vector",
    [GLSPV_OP_FACE_FORWARD] = "orient_normal",  [GLSPV_OP_REFLECT] = "reflect_vector",
    [GLSPV_OP_REFRACT] = "refract_vector",      [GLSPV_OP_DETERMINANT] = "compute_determinant",
    [GLSPV_OP_INVERSE] = "invert_matrix",
};

// These only move values between invocations, so they apply to the words.
static const bool moves_value[GLSPV_OP_COUNT] = {
    [GLSPV_OP_SUBGROUP_BROADCAST] = true,
    [GLSPV_OP_SUBGROUP_BROADCAST_FIRST] = true,
    [GLSPV_OP_SUBGROUP_SHUFFLE] = true,
    [GLSPV_OP_SUBGROUP_SHUFFLE_XOR] = true,
    [GLSPV_OP_SUBGROUP_SHUFFLE_UP] = true,
    [GLSPV_OP_SUBGROUP_SHUFFLE_DOWN] = true,
    [GLSPV_OP_SUBGROUP_QUAD_BROADCAST] = true,
    [GLSPV_OP_SUBGROUP_QUAD_SWAP_HORIZONTAL] = true,
    [GLSPV_OP_SUBGROUP_QUAD_SWAP_VERTICAL] = true,
    [GLSPV_OP_SUBGROUP_QUAD_SWAP_DIAGONAL] = true,
    [GLSPV_OP_SUBGROUP_ROTATE] = true,
    [GLSPV_OP_READ_INVOCATION] = true,
    [GLSPV_OP_READ_FIRST_INVOCATION] = true,
};

static uint32_t count_rows(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_MATRIX ? type->element->count : type->count;
}

// Returns the value of the numeric source type `type` that has `scalars`, in column-major order.
static struct glspv_node *assemble_scalars(struct glspv_double_pass *pass,
                                           const struct glspv_type *type,
                                           struct glspv_node *const *scalars)
{
    if (type->kind == GLSPV_TYPE_SCALAR)
        return scalars[0];
    struct glspv_node *elements[4];
    for (size_t i = 0; i < type->count; i++)
        elements[i] =
            assemble_scalars(pass, type->element, scalars + i * glspv_count_scalars(type->element));
    return glspv_make_node(pass->shader, GLSPV_NODE_CONSTRUCT,
                           glspv_get_double_value_type(pass, type), elements, type->count);
}

// Conversions.

// Returns the scalar that the library converts in place of `scalar`, and in `name` its name there.
static enum glspv_scalar widen_scalar(enum glspv_scalar scalar, const char **name)
{
    bool is_signed = glspv_is_signed(scalar);
    if (glspv_is_float(scalar)) {
        *name = "float";
        return GLSPV_FLOAT;
    }
    if (glspv_get_scalar_bit_width(scalar) == 64) {
        *name = is_signed ? "int64" : "uint64";
        return scalar;
    }
    if (scalar == GLSPV_BOOL) {
        *name = "bool";
        return scalar;
    }
    *name = is_signed ? "int" : "uint";
    return is_signed ? GLSPV_INT : GLSPV_UINT;
}

static struct glspv_node *convert_natively(struct glspv_double_pass *pass, struct glspv_node *value,
                                           enum glspv_scalar scalar)
{
    const struct glspv_type *type = glspv_get_scalar_type(scalar);
    return value->type == type ? value : GLSPV_MAKE_CONSTRUCTOR(pass->shader, type, value);
}

static struct glspv_node *reinterpret_bits(struct glspv_double_pass *pass, struct glspv_node *value,
                                           const struct glspv_type *source_type)
{
    const struct glspv_type *type = glspv_get_double_value_type(pass, source_type);
    return value->type == type ? value
                               : GLSPV_MAKE_OPERATION(pass->shader, GLSPV_OP_BITCAST, type, value);
}

static struct glspv_node *convert_scalar(struct glspv_double_pass *pass, struct glspv_node *value,
                                         enum glspv_scalar from, enum glspv_scalar to)
{
    if (from == to)
        return value;
    if (from != GLSPV_DOUBLE && to != GLSPV_DOUBLE)
        return convert_natively(pass, value, to);
    const char *name;
    enum glspv_scalar wide = widen_scalar(to == GLSPV_DOUBLE ? from : to, &name);
    bool has_two_words = glspv_get_scalar_bit_width(wide) == 64;
    if (to == GLSPV_DOUBLE) {
        value = has_two_words ? reinterpret_bits(pass, value, glspv_get_scalar_type(to))
                              : convert_natively(pass, value, wide);
        return GLSPV_CALL_DOUBLE_FUNCTION(
            pass, glspv_format_string(pass->ctx, "convert_from_%s", name), value);
    }
    value = GLSPV_CALL_DOUBLE_FUNCTION(pass, glspv_format_string(pass->ctx, "convert_to_%s", name),
                                       value);
    return has_two_words ? reinterpret_bits(pass, value, glspv_get_scalar_type(to))
                         : convert_natively(pass, value, to);
}

static struct glspv_node *convert_component(struct glspv_double_pass *pass,
                                            const struct glspv_double_access *argument,
                                            uint32_t index, enum glspv_scalar scalar)
{
    return convert_scalar(pass, glspv_get_double_component(pass, argument, index),
                          argument->type->scalar, scalar);
}

static struct glspv_node *make_float_scalar(struct glspv_double_pass *pass,
                                            enum glspv_scalar scalar, double value)
{
    return glspv_lower_double_node(
        pass, glspv_make_float_splat(pass->shader, glspv_get_scalar_type(scalar), value));
}

// GLSL 4.60, 5.4.2.
struct glspv_node *glspv_construct_doubles(struct glspv_double_pass *pass,
                                           glspv_node_list *statements,
                                           const struct glspv_type *type,
                                           const struct glspv_double_access *arguments,
                                           uint32_t argument_count)
{
    struct glspv_node *scalars[MAX_SCALAR_COUNT] = {};
    const struct glspv_type *first = arguments->type;
    uint32_t count = glspv_count_scalars(type), row_count = count_rows(type);
    if (argument_count == 1 && count > 1 && first->kind == GLSPV_TYPE_SCALAR) {
        struct glspv_double_access value =
            glspv_evaluate_once(pass, statements, glspv_get_scalar_type(type->scalar),
                                convert_component(pass, arguments, 0, type->scalar));
        for (uint32_t i = 0; i < count; i++)
            scalars[i] = type->kind == GLSPV_TYPE_VECTOR || i / row_count == i % row_count
                             ? glspv_get_double_component(pass, &value, 0)
                             : make_float_scalar(pass, type->scalar, 0);
    } else if (argument_count == 1 && type->kind == GLSPV_TYPE_MATRIX &&
               first->kind == GLSPV_TYPE_MATRIX) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t column = i / row_count, row = i % row_count;
            scalars[i] = column < first->count && row < count_rows(first)
                             ? convert_component(pass, arguments, column * count_rows(first) + row,
                                                 type->scalar)
                             : make_float_scalar(pass, type->scalar, column == row);
        }
    } else {
        for (uint32_t i = 0, next = 0; i < argument_count; i++)
            for (uint32_t k = 0; k < glspv_count_scalars(arguments[i].type) && next < count; k++)
                scalars[next++] = convert_component(pass, &arguments[i], k, type->scalar);
    }
    return assemble_scalars(pass, type, scalars);
}

// Operations.

// Calls the library function `name` for each component of `type`. If `name` is NULL, applies the
// operation of `node` itself.
static struct glspv_node *apply_to_components(struct glspv_double_pass *pass,
                                              const struct glspv_node *node, const char *name,
                                              const struct glspv_type *type,
                                              const struct glspv_double_access *operands,
                                              uint32_t operand_count)
{
    assert(operand_count && operand_count <= MAX_OPERAND_COUNT);
    struct glspv_node *scalars[MAX_SCALAR_COUNT] = {};
    const struct glspv_type *scalar_type = glspv_get_scalar_type(type->scalar);
    for (uint32_t i = 0; i < glspv_count_scalars(type); i++) {
        struct glspv_node *arguments[MAX_OPERAND_COUNT] = {};
        for (uint32_t k = 0; k < operand_count; k++)
            arguments[k] = glspv_get_double_component(pass, &operands[k], i);
        if (name) {
            scalars[i] = glspv_call_double_function(pass, name, nullptr, arguments, operand_count);
        } else {
            scalars[i] = glspv_make_operation(pass->shader, node->op,
                                              glspv_get_double_value_type(pass, scalar_type),
                                              arguments, operand_count);
            scalars[i]->flags = node->flags;
        }
    }
    return assemble_scalars(pass, type, scalars);
}

// The product of a matrix of `row_count` rows and one of `inner_count` rows. A vector is a matrix
// of one row or one column, so this includes the dot product and the outer product.
static struct glspv_node *multiply_matrices(struct glspv_double_pass *pass,
                                            const struct glspv_type *type,
                                            const struct glspv_double_access *operands,
                                            uint32_t inner_count)
{
    struct glspv_node *scalars[MAX_SCALAR_COUNT] = {};
    uint32_t row_count = glspv_count_scalars(operands[0].type) / inner_count;
    for (uint32_t i = 0; i < glspv_count_scalars(type); i++) {
        for (uint32_t k = 0; k < inner_count; k++) {
            struct glspv_node *left =
                glspv_get_double_component(pass, &operands[0], k * row_count + i % row_count);
            struct glspv_node *right =
                glspv_get_double_component(pass, &operands[1], i / row_count * inner_count + k);
            struct glspv_node *term =
                GLSPV_CALL_DOUBLE_FUNCTION(pass, "multiply_doubles", left, right);
            scalars[i] =
                k ? GLSPV_CALL_DOUBLE_FUNCTION(pass, "add_doubles", scalars[i], term) : term;
        }
    }
    return assemble_scalars(pass, type, scalars);
}

static bool is_matrix_product(const struct glspv_type *left, const struct glspv_type *right)
{
    return left->kind != GLSPV_TYPE_SCALAR && right->kind != GLSPV_TYPE_SCALAR &&
           (left->kind == GLSPV_TYPE_MATRIX || right->kind == GLSPV_TYPE_MATRIX);
}

static struct glspv_node *transpose_matrix(struct glspv_double_pass *pass,
                                           const struct glspv_type *type,
                                           const struct glspv_double_access *matrix)
{
    struct glspv_node *scalars[MAX_SCALAR_COUNT] = {};
    uint32_t row_count = count_rows(type);
    for (uint32_t i = 0; i < glspv_count_scalars(type); i++)
        scalars[i] =
            glspv_get_double_component(pass, matrix, i % row_count * type->count + i / row_count);
    return assemble_scalars(pass, type, scalars);
}

// modf() and frexp(): stores the results of the library function `output_name` to operand 1.
static struct glspv_node *split_double(struct glspv_double_pass *pass, glspv_node_list *statements,
                                       const struct glspv_node *node,
                                       const struct glspv_double_access *operands)
{
    bool is_modf = node->op == GLSPV_OP_MODF;
    const struct glspv_type *type =
        glspv_get_vector_type(is_modf ? GLSPV_DOUBLE : GLSPV_INT, node->type->count);
    const char *output_name = is_modf ? "round_toward_zero" : "get_binary_exponent";
    struct glspv_double_access output = glspv_evaluate_once(
        pass, statements, type, apply_to_components(pass, node, output_name, type, operands, 1));
    glspv_store_converted(pass, statements, &operands[1], &output);
    return apply_to_components(pass, node,
                               is_modf ? "get_signed_fraction" : "get_binary_significand",
                               node->type, operands, 1);
}

void glspv_store_converted(struct glspv_double_pass *pass, glspv_node_list *statements,
                           const struct glspv_double_access *target,
                           const struct glspv_double_access *source)
{
    struct glspv_double_access value = *source;
    if (glspv_is_numeric(target->type) && target->type != source->type)
        value =
            glspv_evaluate_once(pass, statements, target->type,
                                glspv_construct_doubles(pass, statements, target->type, source, 1));
    glspv_copy_doubles(pass, statements, target, &value);
}

// all(subgroupAllEqual(get_order_key(x)), !isnan(x)), for each component.
static struct glspv_node *vote_on_equality(struct glspv_double_pass *pass,
                                           glspv_node_list *statements,
                                           const struct glspv_node *node,
                                           const struct glspv_double_access *value)
{
    struct glspv_shader *shader = pass->shader;
    struct glspv_node *result = glspv_compare_doubles(pass, statements, value, value);
    for (uint32_t i = 0; i < value->type->count; i++) {
        struct glspv_node *key = GLSPV_CALL_DOUBLE_FUNCTION(
            pass, "get_order_key", glspv_get_double_component(pass, value, i));
        struct glspv_node *vote = GLSPV_MAKE_OPERATION(shader, node->op, node->type, key);
        result =
            glspv_make_binary(shader, glspv_evaluate_once(pass, statements, node->type, vote).node,
                              GLSPV_OP_LOGICAL_AND, result);
    }
    return result;
}

struct glspv_node *glspv_apply_double_operation(struct glspv_double_pass *pass,
                                                glspv_node_list *statements,
                                                const struct glspv_node *node,
                                                const struct glspv_double_access *operands)
{
    const struct glspv_type *type = node->type;
    const char *name = component_functions[node->op];
    switch (node->op) {
    case GLSPV_OP_EQUAL:
        return glspv_compare_doubles(pass, statements, &operands[0], &operands[1]);
    case GLSPV_OP_NOT_EQUAL:
        return GLSPV_MAKE_OPERATION(
            pass->shader, GLSPV_OP_LOGICAL_NOT, type,
            glspv_compare_doubles(pass, statements, &operands[0], &operands[1]));
    case GLSPV_OP_MULTIPLY:
        if (is_matrix_product(operands[0].type, operands[1].type))
            return multiply_matrices(pass, type, operands, operands[0].type->count);
        break;
    case GLSPV_OP_DOT:
        return multiply_matrices(pass, type, operands, operands[0].type->count);
    case GLSPV_OP_OUTER_PRODUCT:
        return multiply_matrices(pass, type, operands, 1);
    case GLSPV_OP_TRANSPOSE:
        return transpose_matrix(pass, type, operands);
    case GLSPV_OP_MODF:
    case GLSPV_OP_FREXP:
        return split_double(pass, statements, node, operands);
    case GLSPV_OP_MIX:
        name = operands[2].type->scalar == GLSPV_BOOL ? "select_double" : name;
        break;
    case GLSPV_OP_SUBGROUP_ALL_EQUAL:
        return vote_on_equality(pass, statements, node, operands);
    case GLSPV_OP_PACK_DOUBLE_2X32:
    case GLSPV_OP_UNPACK_DOUBLE_2X32:
    case GLSPV_OP_BITCAST:
        if (type->kind == GLSPV_TYPE_SCALAR || operands->type->kind == GLSPV_TYPE_SCALAR)
            return reinterpret_bits(pass, operands->node, type);
        return apply_to_components(pass, node, nullptr, type, operands, 1);
    default:
        break;
    }
    if (name || moves_value[node->op])
        return apply_to_components(pass, node, name, type, operands, node->child_count);
    if (!overloaded_functions[node->op])
        glspv_raise_error(
            pass->ctx, &node->loc,
            "this operation on doubles requires the Vulkan feature shaderFloat64, which the "
            "device does not support");
    struct glspv_node *arguments[MAX_OPERAND_COUNT] = {};
    for (uint32_t i = 0; i < node->child_count; i++)
        arguments[i] = operands[i].node;
    return glspv_call_double_function(pass, overloaded_functions[node->op], operands->type,
                                      arguments, node->child_count);
}
