// Argument checks for the built-in functions of cooperative matrices and vectors, tensors and small
// floats. Overload resolution has checked only the type kind of each argument.
#include "frontend/sema/extensions/extensions.h"
#include "support/text.h"

enum { REDUCE_ROW = 1, REDUCE_COLUMN = 2, REDUCE_2X2 = 4 };
enum { TENSOR_NONTEMPORAL = 1, TENSOR_OUT_OF_BOUNDS_VALUE = 2 };

struct call {
    struct glspv_sema *sema;
    const struct glspv_token *name;
    struct glspv_node *node;
};

// Each function reference has a unique type.
struct function_type {
    struct glspv_type type;
    const struct glspv_overload_set *callable;
};

struct glspv_node *glspv_build_function_reference(struct glspv_sema *sema,
                                                  const struct glspv_token *name)
{
    const char *text = name->identifier->text;
    if (!glspv_is_extension_enabled(sema, NV_cooperative_matrix2) &&
        !glspv_is_extension_enabled(sema, EXT_cooperative_matrix_maintenance1))
        return glspv_report_error(sema, name, "function '%s' must be called", text);
    struct function_type *type = GLSPV_NEW(sema->ctx, struct function_type, 1);
    *type = (struct function_type){{.kind = GLSPV_TYPE_FUNCTION, .name = text},
                                   name->identifier->overload_set};
    struct glspv_node *node =
        glspv_build_node(sema, name, GLSPV_NODE_CALL, &type->type, nullptr, 0);
    GLSPV_PUSH(sema->ctx, sema->deferred.function_names, node);
    return node;
}

void glspv_check_function_references(struct glspv_sema *sema)
{
    for (uint32_t i = 0; i < sema->deferred.function_names.count; i++) {
        const struct glspv_node *node = sema->deferred.function_names.items[i];
        if (!node->function)
            glspv_report_stage_error(sema, &node->loc, "function '%s' must be called",
                                     node->type->name);
    }
}

static const struct glspv_type *get_argument_type(const struct call *call, uint32_t index)
{
    return call->node->children[index]->type;
}

static bool require_condition(const struct call *call, bool condition, const char *requirement)
{
    if (!condition)
        glspv_report_error(call->sema, call->name, "'%s' requires %s", call->name->identifier->text,
                           requirement);
    return condition;
}

// The signature that a built-in function requires of its callback.
struct callback {
    const struct glspv_type *result; // if `vector` is true, the component type
    bool vector;
    const struct glspv_type **parameters; // NULL matches any buffer reference
    uint32_t count;
};

static bool matches_callback(const struct glspv_function *function, const struct callback *expected)
{
    const struct glspv_type *result = function->result;
    bool is_vector = (result->kind == GLSPV_TYPE_VECTOR && result->count != 3) ||
                     (result->kind == GLSPV_TYPE_LONG_VECTOR && result->count == 8 &&
                      !result->length && !result->cooperative);
    bool is_valid = function->parameter_count == expected->count &&
                    (expected->vector ? is_vector && result->element == expected->result
                                      : result == expected->result);
    for (uint32_t i = 0; is_valid && i < expected->count; i++) {
        const struct glspv_variable *parameter = function->parameters[i];
        is_valid = !(parameter->qualifiers.flags & GLSPV_OUT) &&
                   !glspv_type_contains_opaque(parameter->type) &&
                   (expected->parameters[i]
                        ? glspv_are_types_identical(parameter->type, expected->parameters[i])
                        : parameter->type->kind == GLSPV_TYPE_REFERENCE);
    }
    return is_valid;
}

// Resolves the overload that argument `index` refers to, and adds it to the caller's call graph.
static void resolve_callback(const struct call *call, uint32_t index, struct callback expected)
{
    struct glspv_sema *sema = call->sema;
    struct glspv_node *argument = call->node->children[index];
    const struct glspv_overload_set *overload_set =
        ((const struct function_type *)argument->type)->callable;
    for (uint32_t i = 0; argument->kind == GLSPV_NODE_CALL && i < overload_set->overloads.count;
         i++) {
        struct glspv_function_decl *overload = overload_set->overloads.items[i];
        if (!overload->instruction && matches_callback(&overload->function, &expected)) {
            argument->function = &overload->function;
            GLSPV_PUSH(
                sema->ctx,
                (sema->function.decl ? sema->function.decl : &sema->declarations.initializer_caller)
                    ->calls,
                argument);
            return;
        }
    }
    glspv_string text = {};
    glspv_append_format(sema->ctx, &text, "'%s' to return %s'%s' and take (", argument->type->name,
                        expected.vector ? "a vector of 2, 4 or 8 " : "",
                        glspv_format_diagnostic_type(sema, expected.result));
    for (uint32_t i = 0; i < expected.count; i++)
        glspv_append_format(sema->ctx, &text, "%sin %s", i ? ", " : "",
                            expected.parameters[i]
                                ? glspv_format_diagnostic_type(sema, expected.parameters[i])
                                : "a buffer reference");
    glspv_append_string(sema->ctx, &text, ")");
    require_condition(call, false, text.items);
}

// Returns true if `parameter` equals `value`, or is a specialization constant, whose value is
// unknown until pipeline creation.
static bool may_equal(const struct glspv_node *parameter, uint64_t value)
{
    return parameter->kind != GLSPV_NODE_CONSTANT || *parameter->scalars == value;
}

static bool may_equal_multiple(const struct glspv_node *product, uint64_t factor,
                               const struct glspv_node *multiplicand)
{
    return multiplicand->kind != GLSPV_NODE_CONSTANT ||
           may_equal(product, factor * *multiplicand->scalars);
}

static bool has_use(const struct glspv_type *matrix, enum glspv_matrix_use use)
{
    return may_equal(matrix->parameters[GLSPV_USE], use);
}

static bool has_length(const struct glspv_type *type, uint64_t length)
{
    return type->length || type->count == length;
}

static void check_tensor_load(const struct call *call)
{
    const struct glspv_type *matrix = get_argument_type(call, 0),
                            *layout = get_argument_type(call, 3);
    const struct glspv_type *coordinates =
        glspv_create_array_type(call->sema->ctx, glspv_get_scalar_type(GLSPV_UINT),
                                (uint32_t)glspv_get_type_parameter(call->sema, layout, 0));
    const struct glspv_type *parameters[] = {nullptr, coordinates, coordinates};
    for (uint32_t i = 4; i < call->node->child_count; i++) {
        if (get_argument_type(call, i)->kind != GLSPV_TYPE_FUNCTION)
            continue;
        require_condition(call,
                          glspv_get_access_storage(call->node->children[1]) == GLSPV_STORAGE_BUFFER,
                          "a buffer to decode, not shared memory");
        resolve_callback(
            call, i,
            (struct callback){matrix->element,
                              get_argument_type(call, i - 1)->kind == GLSPV_TYPE_FUNCTION,
                              parameters, 3});
    }
    // a view may leave elements unmodified
    glspv_check_readable(call->sema, call->name, call->node->children[0]);
}

static void check_reduce(const struct call *call)
{
    const struct glspv_type *to = get_argument_type(call, 0), *from = get_argument_type(call, 1);
    int64_t mask = 0;
    if (!glspv_evaluate_integer_constant(call->sema, call->name, call->node->children[2],
                                         "the reduction mask", &mask) ||
        !require_condition(call, mask >= REDUCE_ROW && mask <= REDUCE_2X2,
                           "a gl_CooperativeMatrixReduce constant"))
        return;
    require_condition(
        call,
        has_use(to, GLSPV_USE_ACCUMULATOR) && has_use(from, GLSPV_USE_ACCUMULATOR) &&
            to->scalar == from->scalar &&
            glspv_are_constants_equal(to->parameters[GLSPV_SCOPE], from->parameters[GLSPV_SCOPE]),
        "two accumulators of one component type and scope");
    for (int axis = GLSPV_ROWS; axis <= GLSPV_COLUMNS; axis++)
        if (mask == REDUCE_2X2 || mask == (axis == GLSPV_ROWS ? REDUCE_ROW : REDUCE_COLUMN))
            require_condition(call,
                              may_equal_multiple(from->parameters[axis], mask == REDUCE_2X2 ? 2 : 1,
                                                 to->parameters[axis]),
                              "a result whose dimensions match the reduction");
    const struct glspv_type *parameters[] = {from->element, from->element};
    resolve_callback(call, 3, (struct callback){from->element, false, parameters, 2});
}

// The callback receives the row, the column, the element, and the remaining arguments or their
// elements.
static void check_per_element(const struct call *call)
{
    const struct glspv_type *matrix = get_argument_type(call, 1);
    const struct glspv_type **parameters =
        GLSPV_NEW(call->sema->ctx, const struct glspv_type *, call->node->child_count);
    require_condition(call, glspv_are_types_identical(get_argument_type(call, 0), matrix),
                      "a result of its operand's type");
    parameters[0] = parameters[1] = glspv_get_scalar_type(GLSPV_UINT);
    parameters[2] = matrix->element;
    for (uint32_t i = 3; i < call->node->child_count; i++) {
        const struct glspv_type *type = get_argument_type(call, i);
        bool is_matrix = type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX;
        require_condition(call, !is_matrix || glspv_are_types_identical(type, matrix),
                          "matrices of one type");
        glspv_check_readable(call->sema, call->name, call->node->children[i]);
        parameters[i] = is_matrix ? type->element : type;
    }
    resolve_callback(
        call, 2, (struct callback){matrix->element, false, parameters, call->node->child_count});
}

// Both functions may also convert the component type.
static void check_transpose(const struct call *call)
{
    const struct glspv_type *to = get_argument_type(call, 0), *from = get_argument_type(call, 1);
    const struct glspv_node *const *a = to->parameters, *const *b = from->parameters;
    bool ext = call->node->flags & GLSPV_COOPERATIVE_EXT;
    require_condition(call,
                      has_use(from, GLSPV_USE_ACCUMULATOR) &&
                          (has_use(to, GLSPV_USE_B) || (ext && has_use(to, GLSPV_USE_A))),
                      ext ? "an accumulator, and a result with gl_MatrixUseA or gl_MatrixUseB"
                          : "an accumulator, and a result with gl_MatrixUseB");
    require_condition(call,
                      glspv_are_constants_equal(a[GLSPV_SCOPE], b[GLSPV_SCOPE]) &&
                          may_equal_multiple(a[GLSPV_ROWS], 1, b[GLSPV_COLUMNS]) &&
                          may_equal_multiple(a[GLSPV_COLUMNS], 1, b[GLSPV_ROWS]),
                      "a result of the transposed type");
}

static void check_tensor_type_creation(const struct call *call)
{
    struct glspv_node *node = call->node;
    node->type = glspv_build_parameterized_type(
        call->sema, call->name,
        node->op == GLSPV_OP_LAYOUT_CREATE ? GLSPV_TENSOR_LAYOUT : GLSPV_TENSOR_VIEW, nullptr,
        node->children, node->child_count);
    node->child_count = 0; // the result type encodes all arguments
}

static void check_dimensions(const struct call *call)
{
    bool slices = call->node->op == GLSPV_OP_LAYOUT_SLICE;
    require_condition(
        call,
        call->node->child_count - 1 ==
            glspv_get_type_parameter(call->sema, get_argument_type(call, 0), 0) << slices,
        slices ? "an offset and a span for each dimension" : "a value for each dimension");
}

static bool is_packed_component_type(uint64_t value)
{
    return value == GLSPV_INTERPRET_INT8_PACKED || value == GLSPV_INTERPRET_UINT8_PACKED;
}

static void check_vector_multiply(const struct call *call)
{
    const struct glspv_node *rows = call->node->children[call->node->child_count - 5];
    require_condition(call,
                      rows->kind != GLSPV_NODE_CONSTANT ||
                          has_length(get_argument_type(call, 0), *rows->scalars),
                      "a result of M components");
    enum glspv_scalar component = get_argument_type(call, 0)->scalar;
    require_condition(call,
                      component == GLSPV_INT || component == GLSPV_UINT ||
                          component == GLSPV_FLOAT || component == GLSPV_FLOAT16,
                      "a result with components of type 'int', 'uint', 'float' or 'float16_t'");
    const struct glspv_node *interpretation = call->node->children[2],
                            *columns = call->node->children[call->node->child_count - 4];
    if (interpretation->kind == GLSPV_NODE_CONSTANT && columns->kind == GLSPV_NODE_CONSTANT &&
        !is_packed_component_type(*interpretation->scalars))
        require_condition(call, has_length(get_argument_type(call, 1), *columns->scalars),
                          "an input of K components");
}

static void check_outer_product(const struct call *call)
{
    require_condition(call,
                      get_argument_type(call, 0)->scalar == get_argument_type(call, 1)->scalar,
                      "vectors of one component type");
}

// GL_EXT_cooperative_vector operates on ordinary and long vectors.
static bool is_number_vector(const struct glspv_type *type)
{
    return (type->kind == GLSPV_TYPE_VECTOR || type->kind == GLSPV_TYPE_LONG_VECTOR) &&
           !type->cooperative && type->scalar != GLSPV_BOOL;
}

// Requires argument `index` to be a vector with as many components as `size`, if that isn't NULL.
static void check_vector_argument(const struct call *call, uint32_t index,
                                  const struct glspv_node *size)
{
    const struct glspv_type *type = get_argument_type(call, index);
    const char *name = call->name->identifier->text;
    if (!is_number_vector(type))
        glspv_report_error(call->sema, call->name,
                           "argument %u of '%s' must be a vector of numbers, not '%s'", index + 1,
                           name, glspv_format_diagnostic_type(call->sema, type));
    else if (size && !type->length && !may_equal(size, type->count))
        glspv_report_error(call->sema, call->name,
                           "argument %u of '%s' has %u components, but the matrix requires %u",
                           index + 1, name, type->count, (uint32_t)*size->scalars);
}

static void check_vector_matrix_use(const struct call *call, uint32_t index,
                                    enum glspv_matrix_use use)
{
    require_condition(call, has_use(get_argument_type(call, index), use),
                      use == GLSPV_USE_A ? "a matrix with gl_MatrixUseA"
                                         : "a matrix with gl_MatrixUseAccumulator");
}

// matrix, array, element, stride, layout, [transpose]
static void check_vector_matrix_access(const struct call *call)
{
    enum { COLUMN_MAJOR = 1, TRAINING_OPTIMAL = 3 };
    bool loads = call->node->op == GLSPV_OP_VECTOR_MATRIX_LOAD;
    const struct glspv_node *layout = call->node->children[4];
    check_vector_matrix_use(call, 0, loads ? GLSPV_USE_A : GLSPV_USE_ACCUMULATOR);
    if (layout->kind != GLSPV_NODE_CONSTANT)
        return;
    require_condition(call, *layout->scalars <= TRAINING_OPTIMAL,
                      "a gl_CooperativeVectorMatrixLayout constant");
    if (loads && *layout->scalars <= COLUMN_MAJOR)
        require_condition(call, may_equal(call->node->children[5], false),
                          "an optimal layout to transpose the matrix");
}

// result, matrix, input, interpretation, [bias]
static void check_vector_matrix_multiply(const struct call *call)
{
    enum { PACKED_COUNT = 4 }; // values in each input component
    const struct glspv_type *matrix = get_argument_type(call, 1),
                            *input = get_argument_type(call, 2);
    const struct glspv_node *columns = matrix->parameters[GLSPV_COLUMNS],
                            *interpretation = call->node->children[3];
    bool known = interpretation->kind == GLSPV_NODE_CONSTANT,
         packed = known && is_packed_component_type(*interpretation->scalars);
    check_vector_matrix_use(call, 1, GLSPV_USE_A);
    check_vector_argument(call, 0, matrix->parameters[GLSPV_ROWS]);
    check_vector_argument(call, 2, known && !packed ? columns : nullptr);
    if (call->node->op == GLSPV_OP_VECTOR_MATRIX_MULTIPLY_ADD)
        check_vector_argument(call, 4, matrix->parameters[GLSPV_ROWS]);
    require_condition(call, !known || glspv_is_vector_component_type(*interpretation->scalars),
                      "a gl_ComponentType constant as the input interpretation");
    if (packed)
        require_condition(call,
                          input->scalar == GLSPV_UINT &&
                              (input->length || columns->kind != GLSPV_NODE_CONSTANT ||
                               (uint64_t)input->count * PACKED_COUNT >= *columns->scalars),
                          "a packed input with a 'uint' for every four matrix columns");
}

// accumulator, a, b
static void check_vector_matrix_outer_product(const struct call *call)
{
    const struct glspv_type *matrix = get_argument_type(call, 0);
    check_vector_matrix_use(call, 0, GLSPV_USE_ACCUMULATOR);
    check_vector_argument(call, 1, matrix->parameters[GLSPV_ROWS]);
    check_vector_argument(call, 2, matrix->parameters[GLSPV_COLUMNS]);
    require_condition(call,
                      get_argument_type(call, 1)->scalar == get_argument_type(call, 2)->scalar,
                      "vectors of one component type");
}

static bool is_sized_numeric_array(const struct glspv_type *type)
{
    const struct glspv_type *element = type->element;
    return type->count && element->kind == GLSPV_TYPE_SCALAR && element->scalar != GLSPV_BOOL;
}

static void check_arrays(const struct call *call)
{
    enum { ALLOWED = 1 << GLSPV_INT | 1 << GLSPV_UINT | 1 << GLSPV_FLOAT | 1 << GLSPV_FLOAT16 };
    const struct glspv_type *from = get_argument_type(call, 0),
                            *to = get_argument_type(call, call->node->child_count - 1);
    if (!require_condition(call,
                           is_sized_numeric_array(from) && is_sized_numeric_array(to) &&
                               ALLOWED >> from->scalar & ALLOWED >> to->scalar & 1,
                           "sized arrays of 'int', 'uint', 'float' or 'float16_t'"))
        return;
    uint64_t from_bits = (uint64_t)from->count * glspv_get_scalar_bit_width(from->scalar),
             to_bits = (uint64_t)to->count * glspv_get_scalar_bit_width(to->scalar);
    bool known = !from->length && !to->length;
    if (call->node->op == GLSPV_OP_ARRAY_BITCAST)
        require_condition(call, !known || from_bits == to_bits, "arrays of the same size in bytes");
    else
        require_condition(call, from->scalar == to->scalar && (!known || to_bits <= from_bits),
                          "a result that is a subarray of its operand");
}

// An invocation's array is a matrix row, or a column for use B, and may be packed into 32-bit
// integers.
static void check_matrix_array_conversion(const struct call *call)
{
    bool to_matrix = call->node->op == GLSPV_OP_ARRAY_TO_MATRIX;
    const struct glspv_type *matrix = get_argument_type(call, to_matrix),
                            *array = get_argument_type(call, !to_matrix);
    if (!require_condition(call,
                           is_sized_numeric_array(array) &&
                               (array->scalar == matrix->scalar || array->scalar == GLSPV_UINT),
                           "a sized array of the matrix's components or of 'uint'"))
        return;
    enum { SUBGROUP = 3, LINE_BITS = 256 };
    int64_t use = glspv_get_type_parameter(call->sema, matrix, GLSPV_USE);
    const struct glspv_node *line =
        matrix->parameters[use == GLSPV_USE_B ? GLSPV_ROWS : GLSPV_COLUMNS];
    uint32_t width = glspv_get_scalar_bit_width(matrix->scalar);
    uint64_t bits = (uint64_t)array->count * glspv_get_scalar_bit_width(array->scalar);
    bool operand = use != GLSPV_USE_ACCUMULATOR;
    bool is_valid = matrix->scalar == GLSPV_FLOAT || matrix->scalar == GLSPV_FLOAT16 ||
                    (glspv_is_integer(matrix->scalar) && width == (operand ? 8 : 32));
    require_condition(call,
                      is_valid && may_equal(matrix->parameters[GLSPV_SCOPE], SUBGROUP) &&
                          (!operand || may_equal(line, LINE_BITS / width)),
                      "a matrix of a type that GL_QCOM_cooperative_matrix_conversion lists");
    require_condition(call, array->length || may_equal(line, bits / width),
                      "an array with the size of a matrix row or column");
}

static void check_tensor_operands(const struct call *call)
{
    int64_t mask = 0;
    if (call->node->child_count < 4 ||
        !glspv_evaluate_integer_constant(call->sema, call->name, call->node->children[3],
                                         "a tensor's operands", &mask))
        return;
    bool has_value = call->node->child_count > 4;
    require_condition(call,
                      (mask & ~TENSOR_NONTEMPORAL) == (has_value ? TENSOR_OUT_OF_BOUNDS_VALUE : 0),
                      "gl_TensorOperandsOutOfBoundsValueARM with a value, and only to read");
    require_condition(
        call, !has_value || get_argument_type(call, 4) == get_argument_type(call, 0)->element,
        "an out-of-bounds value of the tensor's element type");
}

static void check_tensor_access(const struct call *call)
{
    const struct glspv_type *tensor = get_argument_type(call, 0),
                            *coordinates = get_argument_type(call, 1),
                            *data = get_argument_type(call, 2);
    bool reads = call->node->op == GLSPV_OP_TENSOR_READ;
    require_condition(call,
                      !(glspv_get_access_flags(call->node->children[0]) &
                        (reads ? GLSPV_WRITEONLY : GLSPV_READONLY)),
                      reads ? "a tensor that isn't 'writeonly'" : "a tensor that isn't 'readonly'");
    require_condition(call,
                      coordinates->element == glspv_get_scalar_type(GLSPV_UINT) &&
                          coordinates->count == glspv_get_type_parameter(call->sema, tensor, 0),
                      "a 'uint' coordinate for each dimension");
    require_condition(call,
                      (data->kind == GLSPV_TYPE_ARRAY && data->count ? data->element : data) ==
                          tensor->element,
                      "data of the tensor's element type, or a sized array of that");
    check_tensor_operands(call);
}

static void check_tensor_size(const struct call *call)
{
    const struct glspv_node *axis = call->node->children[1];
    require_condition(call,
                      axis->kind != GLSPV_NODE_CONSTANT ||
                          (int64_t)*axis->scalars <
                              glspv_get_type_parameter(call->sema, get_argument_type(call, 0), 0),
                      "a dimension below the tensor's rank");
}

static void check_saturation(const struct call *call)
{
    const struct glspv_type *to = get_argument_type(call, 0), *from = get_argument_type(call, 1);
    bool same_shape = to->kind == GLSPV_TYPE_COOPERATIVE_MATRIX
                          ? glspv_is_cooperative_matrix_convertible(call->sema, from, to)
                          : (glspv_is_scalar_or_vector(to) || to->kind == GLSPV_TYPE_LONG_VECTOR) &&
                                from->kind == to->kind && glspv_has_same_length(from, to);
    require_condition(call, same_shape, "a result of its value's shape");
    require_condition(call,
                      (to->scalar == GLSPV_E5M2 || to->scalar == GLSPV_E4M3) &&
                          from->scalar != GLSPV_BOOL && from->scalar <= GLSPV_BFLOAT16,
                      "a result of 8-bit floats, and a value of integers or wider floats");
}

enum { ALLOWS_SHARED = 1, WRITES_MEMORY = 2, ALLOWS_NV_AND_KHR = 4, ALLOWS_LONG_VECTORS = 8 };

static const struct {
    void (*check)(const struct call *call);
    uint8_t traits;
} call_checks[GLSPV_OP_COUNT] = {
    [GLSPV_OP_COOPERATIVE_LOAD] = {nullptr, ALLOWS_SHARED | ALLOWS_NV_AND_KHR},
    [GLSPV_OP_COOPERATIVE_STORE] = {nullptr, ALLOWS_SHARED | ALLOWS_NV_AND_KHR | WRITES_MEMORY},
    [GLSPV_OP_COOPERATIVE_MULTIPLY_ADD] = {nullptr, ALLOWS_NV_AND_KHR},
    [GLSPV_OP_COOPERATIVE_LOAD_TENSOR] = {check_tensor_load, ALLOWS_SHARED},
    [GLSPV_OP_COOPERATIVE_STORE_TENSOR] = {nullptr, ALLOWS_SHARED | WRITES_MEMORY},
    [GLSPV_OP_COOPERATIVE_REDUCE] = {check_reduce, 0},
    [GLSPV_OP_COOPERATIVE_PER_ELEMENT] = {check_per_element, ALLOWS_LONG_VECTORS},
    [GLSPV_OP_COOPERATIVE_TRANSPOSE] = {check_transpose, 0},
    [GLSPV_OP_ARRAY_BITCAST] = {check_arrays, 0},
    [GLSPV_OP_SUBARRAY] = {check_arrays, 0},
    [GLSPV_OP_ARRAY_TO_MATRIX] = {check_matrix_array_conversion, 0},
    [GLSPV_OP_MATRIX_TO_ARRAY] = {check_matrix_array_conversion, 0},
    [GLSPV_OP_VECTOR_LOAD] = {nullptr, ALLOWS_SHARED},
    [GLSPV_OP_VECTOR_STORE] = {nullptr, ALLOWS_SHARED | WRITES_MEMORY},
    [GLSPV_OP_VECTOR_MULTIPLY] = {check_vector_multiply, 0},
    [GLSPV_OP_VECTOR_MULTIPLY_ADD] = {check_vector_multiply, 0},
    [GLSPV_OP_VECTOR_OUTER_PRODUCT] = {check_outer_product, WRITES_MEMORY},
    [GLSPV_OP_VECTOR_REDUCE_SUM] = {nullptr, WRITES_MEMORY},
    [GLSPV_OP_VECTOR_MATRIX_LOAD] = {check_vector_matrix_access, ALLOWS_LONG_VECTORS},
    [GLSPV_OP_VECTOR_MATRIX_MULTIPLY] = {check_vector_matrix_multiply, ALLOWS_LONG_VECTORS},
    [GLSPV_OP_VECTOR_MATRIX_MULTIPLY_ADD] = {check_vector_matrix_multiply, ALLOWS_LONG_VECTORS},
    [GLSPV_OP_VECTOR_MATRIX_OUTER_PRODUCT] = {check_vector_matrix_outer_product,
                                              ALLOWS_LONG_VECTORS},
    [GLSPV_OP_VECTOR_MATRIX_ACCUMULATE] = {check_vector_matrix_access,
                                           ALLOWS_LONG_VECTORS | WRITES_MEMORY},
    [GLSPV_OP_LAYOUT_CREATE] = {check_tensor_type_creation, 0},
    [GLSPV_OP_LAYOUT_BLOCK_SIZE] = {check_dimensions, 0},
    [GLSPV_OP_LAYOUT_DIMENSIONS] = {check_dimensions, 0},
    [GLSPV_OP_LAYOUT_STRIDE] = {check_dimensions, 0},
    [GLSPV_OP_LAYOUT_SLICE] = {check_dimensions, 0},
    [GLSPV_OP_VIEW_CREATE] = {check_tensor_type_creation, 0},
    [GLSPV_OP_VIEW_DIMENSIONS] = {check_dimensions, 0},
    [GLSPV_OP_VIEW_STRIDE] = {check_dimensions, 0},
    [GLSPV_OP_TENSOR_READ] = {check_tensor_access, 0},
    [GLSPV_OP_TENSOR_WRITE] = {check_tensor_access, 0},
    [GLSPV_OP_TENSOR_SIZE] = {check_tensor_size, 0},
    [GLSPV_OP_SATURATED_CONVERT] = {check_saturation, ALLOWS_NV_AND_KHR},
};

// The buffer of a tensor load or store may have any element type.
static void check_memory(const struct call *call, const struct glspv_node *array)
{
    enum glspv_op op = call->node->op;
    enum glspv_storage storage = glspv_get_access_storage(array);
    bool allows_shared = call_checks[op].traits & ALLOWS_SHARED;
    bool of_tensor =
        op == GLSPV_OP_COOPERATIVE_LOAD_TENSOR || op == GLSPV_OP_COOPERATIVE_STORE_TENSOR;
    require_condition(
        call, storage == GLSPV_STORAGE_BUFFER || (storage == GLSPV_STORAGE_SHARED && allows_shared),
        allows_shared ? "an array in a buffer or in shared memory" : "an array in a buffer");
    const struct glspv_type *element = array->type->element;
    bool has_numbers = (glspv_is_scalar_or_vector(element) && element->scalar != GLSPV_BOOL) ||
                       (call_checks[op].traits & ALLOWS_LONG_VECTORS && is_number_vector(element));
    require_condition(call, of_tensor ? !glspv_get_innermost_type(array->type)->block : has_numbers,
                      "an array of numbers");
    if (call_checks[op].traits & WRITES_MEMORY)
        glspv_check_writable(call->sema, call->name, array);
    else
        glspv_check_readable(call->sema, call->name, array);
}

void glspv_check_generic_call(struct glspv_sema *sema, const struct glspv_token *name,
                              const struct glspv_signature *signature, struct glspv_node *node)
{
    const struct call call = {sema, name, node};
    bool is_valid = true;
    for (uint32_t i = 0;
         i < signature->count && !(call_checks[node->op].traits & ALLOWS_NV_AND_KHR); i++) {
        const struct glspv_type *type = get_argument_type(&call, i);
        if (type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX)
            is_valid &= require_condition(&call, type->count > GLSPV_USE, "a 'coopmat'");
        if (type->kind == GLSPV_TYPE_LONG_VECTOR &&
            !(call_checks[node->op].traits & ALLOWS_LONG_VECTORS))
            is_valid &= require_condition(&call, type->cooperative, "a 'coopvecNV'");
    }
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->passing[i] & GLSPV_PASS_MEMORY &&
            get_argument_type(&call, i)->kind == GLSPV_TYPE_ARRAY)
            check_memory(&call, node->children[i]);
    if (is_valid && call_checks[node->op].check)
        call_checks[node->op].check(&call);
}
