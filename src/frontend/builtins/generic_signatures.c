// Built-in functions whose parameter types can't be enumerated in a table: any cooperative matrix,
// any array, or any number of arguments.
#include "frontend/builtins/features.h"
#include "frontend/builtins/table_macros.h"

// Each function accepts either KHR or NV matrices; the NV functions have the suffix.
static bool is_matching_matrix_kind(const struct glspv_function_info *info,
                                    const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_COOPERATIVE_MATRIX &&
           (type->count > GLSPV_USE) == !strstr(info->name, "NV");
}

static void add_offset(struct glspv_signature *signature, const struct glspv_type *argument_type)
{
    bool wide = glspv_get_scalar_bit_width(argument_type->scalar) == 64;
    glspv_add_parameter(signature, glspv_get_scalar_type(wide ? GLSPV_UINT64 : GLSPV_UINT), 0);
    if (wide)
        signature->extra_requirements[0] = &glspv_features[GLSPV_WIDE_INDICES].availability;
}

// matrix, buffer, element, stride, layout
static void add_load_or_store(struct glspv_context *ctx, const struct glspv_function_info *info,
                              struct glspv_node *const *arguments, glspv_signature_list *list)
{
    const struct glspv_type *matrix = arguments[0]->type, *buffer = arguments[1]->type;
    if (!is_matching_matrix_kind(info, matrix) || buffer->kind != GLSPV_TYPE_ARRAY ||
        buffer->scalar == GLSPV_BOOL ||
        (buffer->element->kind != GLSPV_TYPE_SCALAR && buffer->element->kind != GLSPV_TYPE_VECTOR))
        return;
    struct glspv_signature *signature =
        glspv_create_signature(ctx, info, glspv_get_void_type(), list);
    glspv_add_parameter(signature, matrix,
                        info->op == GLSPV_OP_COOPERATIVE_LOAD ? GLSPV_PASS_OUT : 0);
    glspv_add_parameter(signature, buffer, GLSPV_PASS_MEMORY);
    add_offset(signature, arguments[2]->type);
    glspv_add_parameter(signature, glspv_get_scalar_type(GLSPV_UINT), 0);
    glspv_add_parameter(signature,
                        glspv_get_scalar_type(matrix->count > GLSPV_USE ? GLSPV_INT : GLSPV_BOOL),
                        GLSPV_PASS_CONSTANT);
}

static bool is_specialized_by_id(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_VARIABLE &&
           node->variable->qualifiers.constant_id != GLSPV_UNSET;
}

// Two specialization constants must be identical. Other combinations with one can't be checked
// until pipeline creation.
static bool may_parameters_match(const struct glspv_type *a, int in_a, const struct glspv_type *b,
                                 int in_b)
{
    const struct glspv_node *x = a->parameters[in_a], *y = b->parameters[in_b];
    if (is_specialized_by_id(x) && is_specialized_by_id(y))
        return x->variable == y->variable;
    return x->kind != GLSPV_NODE_CONSTANT || y->kind != GLSPV_NODE_CONSTANT ||
           *x->scalars == *y->scalars;
}

static void add_multiply_add(struct glspv_context *ctx, const struct glspv_function_info *info,
                             struct glspv_node *const *arguments, uint32_t count,
                             glspv_signature_list *list)
{
    for (uint32_t i = 0; i < 3; i++) { // the uses A, B and accumulator are 0, 1 and 2
        const struct glspv_type *type = arguments[i]->type;
        if (!is_matching_matrix_kind(info, type) ||
            (type->count > GLSPV_USE && type->parameters[GLSPV_USE]->kind == GLSPV_NODE_CONSTANT &&
             *type->parameters[GLSPV_USE]->scalars != i))
            return;
    }
    const struct glspv_type *a = arguments[0]->type, *b = arguments[1]->type,
                            *c = arguments[2]->type;
    if (!may_parameters_match(a, GLSPV_COLUMNS, b, GLSPV_ROWS) ||
        !may_parameters_match(a, GLSPV_ROWS, c, GLSPV_ROWS) ||
        !may_parameters_match(b, GLSPV_COLUMNS, c, GLSPV_COLUMNS) ||
        !may_parameters_match(a, GLSPV_SCOPE, b, GLSPV_SCOPE) ||
        !may_parameters_match(a, GLSPV_SCOPE, c, GLSPV_SCOPE))
        return;
    struct glspv_signature *signature = glspv_create_signature(ctx, info, c, list);
    for (uint32_t i = 0; i < 3; i++)
        glspv_add_parameter(signature, arguments[i]->type, 0);
    if (count > 3 && c->count > GLSPV_USE)
        glspv_add_parameter(signature, glspv_get_scalar_type(GLSPV_INT), GLSPV_PASS_CONSTANT);
}

static void add_printf(struct glspv_context *ctx, const struct glspv_function_info *info,
                       struct glspv_node *const *arguments, glspv_signature_list *list)
{
    if (arguments[0]->kind != GLSPV_NODE_STRING)
        return;
    struct glspv_signature *signature =
        glspv_create_signature(ctx, info, glspv_get_void_type(), list);
    glspv_add_parameter(signature, arguments[0]->type, 0);
    signature->variadic = true;
}

static bool is_deduced_type(uint32_t code)
{
    return GLSPV_CODE_FORM(code) == GLSPV_FORM_OTHER &&
           GLSPV_CODE_SCALAR(code) == GLSPV_DEDUCED_TYPE;
}

// Returns false if the argument is of the wrong kind.
static bool add_coded_parameter(struct glspv_context *ctx, struct glspv_signature *signature,
                                uint32_t code, const struct glspv_type *argument_type)
{
    if (code == MEMORY_OFFSET)
        add_offset(signature, argument_type);
    else
        glspv_add_parameter(signature,
                            is_deduced_type(code) ? argument_type : glspv_decode_type(ctx, code),
                            GLSPV_CODE_PASSING(code));
    uint32_t kind = GLSPV_CODE_SIZE(code);
    return !is_deduced_type(code) ||
           (kind == GLSPV_TYPE_VOID ? argument_type->kind != kind : argument_type->kind == kind);
}

// Handles an entry that lists its parameters. Sema checks the constraints between their types.
static void add_listed_signature(struct glspv_context *ctx, const struct glspv_function_info *info,
                                 struct glspv_node *const *arguments, uint32_t count,
                                 glspv_signature_list *list)
{
    const uint16_t *code = info->types + 1;
    struct glspv_signature *signature = glspv_create_signature(
        ctx, info,
        is_deduced_type(info->types[0]) ? arguments[0]->type
                                        : glspv_decode_type(ctx, info->types[0]),
        list);
    bool is_valid = true;
    for (uint32_t i = 0; i < count && is_valid; i++) {
        if (i == GLSPV_MAX_BUILTIN_PARAMETERS && is_deduced_type(*code)) {
            signature->variadic = true;
            break;
        }
        is_valid = *code && i < GLSPV_MAX_BUILTIN_PARAMETERS &&
                   add_coded_parameter(ctx, signature, *code, arguments[i]->type);
        code += is_valid && code[1] != REPEATED;
    }
    if (!is_valid || (*code && code[1] != REPEATED))
        list->count--;
}

void glspv_add_generic_signature(struct glspv_context *ctx, const struct glspv_function_info *info,
                                 struct glspv_node *const *arguments, uint32_t count,
                                 glspv_signature_list *list)
{
    if (!count)
        return;
    if (info->types[0])
        add_listed_signature(ctx, info, arguments, count, list);
    else if (info->op == GLSPV_OP_DEBUG_PRINTF || info->op == GLSPV_OP_ABORT)
        add_printf(ctx, info, arguments, list);
    else if (info->op == GLSPV_OP_COOPERATIVE_MULTIPLY_ADD && count >= 3)
        add_multiply_add(ctx, info, arguments, count, list);
    else if (count == 5)
        add_load_or_store(ctx, info, arguments, list);
}
