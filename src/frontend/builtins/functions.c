// Looks up the table entries of a built-in function, and instantiates their signatures.
#include "frontend/builtins/features.h"
#include "frontend/builtins/name_index.h"
#include "frontend/builtins/table_macros.h"

#include <assert.h>

static const struct glspv_function_entries *const tables[] = {
    &glspv_math_functions,    &glspv_texture_functions,  &glspv_memory_functions,
    &glspv_stage_functions,   &glspv_subgroup_functions, &glspv_ray_functions,
    &glspv_numeric_functions,
};

struct glspv_function_entries glspv_get_function_table(size_t index)
{
    return index < GLSPV_COUNT(tables) ? *tables[index] : (struct glspv_function_entries){};
}

struct glspv_function_entries glspv_find_functions(struct glspv_context *ctx, const char *name)
{
    const struct glspv_name_slot *slot = glspv_find_name_slot(&glspv_function_index, name);
    if (slot->count)
        return (struct glspv_function_entries){tables[slot->table]->first + slot->first,
                                               slot->count};
    const struct glspv_function_info *previous = glspv_find_legacy_texture_function(ctx, name);
    return (struct glspv_function_entries){previous, previous != nullptr};
}

struct glspv_signature *glspv_create_signature(struct glspv_context *ctx,
                                               const struct glspv_function_info *info,
                                               const struct glspv_type *result,
                                               glspv_signature_list *list)
{
    if (list->count == list->capacity)
        list->items = glspv_grow_array(ctx, list->items, &list->capacity, sizeof *list->items);
    struct glspv_signature *signature = &list->items[list->count++];
    signature->info = info;
    signature->extra_requirements[0] = signature->extra_requirements[1] = nullptr;
    signature->result = result;
    signature->count = 0;
    signature->variadic = false;
    return signature;
}

void glspv_add_parameter(struct glspv_signature *signature, const struct glspv_type *type,
                         uint32_t passing)
{
    assert(signature->count < GLSPV_MAX_BUILTIN_PARAMETERS);
    signature->passing[signature->count] = (uint8_t)passing;
    signature->parameters[signature->count++] = type;
}

const struct glspv_type *glspv_decode_type(struct glspv_context *ctx, uint32_t code)
{
    uint32_t size = GLSPV_CODE_SIZE(code), scalar = GLSPV_CODE_SCALAR(code);
    if (GLSPV_CODE_FORM(code) == GLSPV_FORM_VECTOR)
        return glspv_get_vector_type(scalar, size);
    if (GLSPV_CODE_FORM(code) == GLSPV_FORM_MATRIX)
        return glspv_get_matrix_type(scalar, size / 5, size % 5);
    if (size == GLSPV_TYPE_VOID)
        return glspv_get_void_type();
    if (size == GLSPV_TYPE_ARRAY)
        return glspv_create_array_type(ctx, glspv_get_vector_type(GLSPV_FLOAT, scalar % 5),
                                       scalar / 5);
    struct glspv_type *type = GLSPV_NEW(ctx, struct glspv_type, 1);
    type->kind = size;
    return type;
}

static const struct glspv_type *instantiate_type(struct glspv_context *ctx, uint32_t code,
                                                 enum glspv_scalar generic_scalar, uint32_t columns,
                                                 uint32_t rows)
{
    if (code == T && columns <= 4) // as most parameters are
        return glspv_get_vector_type(generic_scalar, columns);
    uint32_t size = GLSPV_CODE_SIZE(code), scalar = GLSPV_CODE_SCALAR(code);
    if (GLSPV_CODE_FORM(code) == GLSPV_FORM_MATRIX && scalar == GLSPV_GENERIC_SCALAR)
        return size == GLSPV_TRANSPOSED ? glspv_get_matrix_type(generic_scalar, rows, columns)
                                        : glspv_get_matrix_type(generic_scalar, columns, rows);
    if (GLSPV_CODE_FORM(code) != GLSPV_FORM_VECTOR)
        return glspv_decode_type(ctx, code);
    scalar = scalar == GLSPV_GENERIC_SCALAR     ? generic_scalar
             : scalar == GLSPV_GENERIC_UNSIGNED ? glspv_get_unsigned_scalar(generic_scalar)
             : scalar == GLSPV_GENERIC_SIGNED   ? glspv_get_signed_scalar(generic_scalar)
                                                : scalar;
    if (size == GLSPV_GENERIC_COMPONENTS || size == GLSPV_GENERIC_COLUMNS)
        size = columns;
    else if (size == GLSPV_GENERIC_ROWS)
        size = rows;
    return size > 4 ? glspv_create_long_vector_type(ctx, scalar, size)
                    : glspv_get_vector_type(scalar, size);
}

static bool has_matrices(const struct glspv_function_info *info)
{
    return info->types[0] == MATRIX || info->types[1] == MATRIX;
}

bool glspv_instantiate_signature(struct glspv_context *ctx, const struct glspv_function_info *info,
                                 enum glspv_scalar scalar, uint32_t columns, uint32_t rows,
                                 glspv_signature_list *list)
{
    bool is_valid =
        has_matrices(info)
            ? columns > 1 && rows > 1 && (info->component_counts != SQUARE || columns == rows)
            : rows == 1 && (!info->component_counts || info->component_counts >> columns & 1);
    if (!is_valid || (info->scalars && !(info->scalars >> scalar & 1)))
        return false;
    struct glspv_signature *signature = glspv_create_signature(
        ctx, info, instantiate_type(ctx, info->types[0], scalar, columns, rows), list);
    for (const uint16_t *code = info->types + 1;
         code < info->types + GLSPV_COUNT(info->types) && *code; code++)
        glspv_add_parameter(signature, instantiate_type(ctx, *code, scalar, columns, rows),
                            GLSPV_CODE_PASSING(*code));
    if (info->scalars && !(info->traits & GLSPV_ANY_SCALAR))
        signature->extra_requirements[0] = &glspv_scalar_arithmetic[scalar].availability;
    return true;
}

// No implicit conversion changes a shape, so the shape is deduced from the arguments.
struct deduction {
    enum glspv_scalar scalar; // of the first argument whose parameter has T
    uint32_t columns, rows;
    const struct glspv_type *long_vector; // substituted for the generic vectors, or NULL
};

static bool has_generic_size(uint32_t code)
{
    return GLSPV_CODE_FORM(code) == GLSPV_FORM_VECTOR &&
           GLSPV_CODE_SIZE(code) == GLSPV_GENERIC_COMPONENTS;
}

static void deduce_from_argument(struct deduction *found, uint32_t code,
                                 const struct glspv_type *type)
{
    uint32_t size = GLSPV_CODE_SIZE(code);
    if (type->kind == GLSPV_TYPE_LONG_VECTOR && has_generic_size(code))
        found->long_vector = type;
    if (!glspv_is_numeric(type) || GLSPV_CODE_FORM(code) == GLSPV_FORM_OTHER)
        return;
    if (GLSPV_CODE_SCALAR(code) == GLSPV_GENERIC_SCALAR)
        found->scalar = type->scalar;
    if (code == MATRIX) {
        found->columns = type->count;
        found->rows = type->kind == GLSPV_TYPE_MATRIX ? type->element->count : 1;
    } else if (GLSPV_CODE_FORM(code) != GLSPV_FORM_VECTOR) {
        return;
    } else if (size == GLSPV_GENERIC_COMPONENTS || size == GLSPV_GENERIC_COLUMNS) {
        found->columns = type->count;
    } else if (size == GLSPV_GENERIC_ROWS) {
        found->rows = type->count;
    }
}

// GL_NV_cooperative_vector lists its functions. GL_EXT_long_vector supports those of GLSL's chapter
// 8 and the KHR subgroup functions, but no vendor functions.
static bool accepts_long_vector(const struct glspv_function_info *info,
                                const struct glspv_type *vector)
{
    enum glspv_op op = info->op;
    if (vector->cooperative)
        return op == GLSPV_OP_FMA || op == GLSPV_OP_EXP || op == GLSPV_OP_LOG ||
               op == GLSPV_OP_TANH || op == GLSPV_OP_ATAN || op == GLSPV_OP_MIN ||
               op == GLSPV_OP_MAX || op == GLSPV_OP_CLAMP || op == GLSPV_OP_STEP;
    return (op <= GLSPV_OP_FIND_MSB && (op < GLSPV_OP_MIN3 || op > GLSPV_OP_MID3)) ||
           op == GLSPV_OP_BITCAST_EXTRACT || op == GLSPV_OP_EXPECT ||
           info->traits & (GLSPV_DERIVATIVE | GLSPV_SUBGROUP);
}

// Instantiates the two-component signature and widens it to `vector`. As in glslc, T is not
// converted implicitly.
static void add_long_signature(struct glspv_context *ctx, const struct glspv_function_info *info,
                               const struct glspv_type *vector, struct glspv_node *const *arguments,
                               glspv_signature_list *list)
{
    uint32_t first = 0;
    while (info->types[first + 1] != T && arguments[first]->type != vector)
        first++;
    if (!accepts_long_vector(info, vector) ||
        !glspv_instantiate_signature(ctx, info, arguments[first]->type->scalar, 2, 1, list))
        return;
    struct glspv_signature *signature = &GLSPV_LAST(*list);
    if (has_generic_size(info->types[0]))
        signature->result = glspv_change_component_type(ctx, vector, signature->result->scalar);
    for (uint32_t i = 0; i < signature->count; i++) {
        if (has_generic_size(info->types[i + 1]))
            signature->parameters[i] =
                glspv_change_component_type(ctx, vector, signature->parameters[i]->scalar);
        else if (info->types[i + 1] == S)
            signature->passing[i] |= GLSPV_PASS_EXACT;
    }
}

void glspv_add_signatures(struct glspv_context *ctx, const struct glspv_function_info *info,
                          struct glspv_node *const *arguments, uint32_t count, bool exact,
                          glspv_signature_list *list)
{
    if (info->traits & GLSPV_BY_SAMPLER) {
        if (count && arguments[0]->type->kind == GLSPV_TYPE_IMAGE)
            glspv_add_texture_signatures(ctx, info, arguments[0]->type, list);
        return;
    }
    if (info->traits & GLSPV_BY_ARGUMENTS) {
        glspv_add_generic_signature(ctx, info, arguments, count, list);
        return;
    }
    if (count > GLSPV_MAX_BUILTIN_PARAMETERS || !info->types[count] ||
        (count < GLSPV_MAX_BUILTIN_PARAMETERS && info->types[count + 1]))
        return;
    struct deduction found = {GLSPV_FLOAT, 1, 1, nullptr};
    for (uint32_t i = count; i--;)
        deduce_from_argument(&found, info->types[i + 1], arguments[i]->type);
    if (found.long_vector) {
        add_long_signature(ctx, info, found.long_vector, arguments, list);
        return;
    }
    if (exact || !info->scalars) {
        glspv_instantiate_signature(ctx, info, found.scalar, found.columns, found.rows, list);
        return;
    }
    for (int scalar = 0; info->scalars >> scalar; scalar++)
        glspv_instantiate_signature(ctx, info, scalar, found.columns, found.rows, list);
}
