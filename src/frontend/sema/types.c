// Array and struct types, and type equality. Each scalar, vector, matrix and struct type has a
// unique object.
#include "frontend/indexer/indexer.h"
#include "frontend/sema/expressions/expressions.h"
#include "tree/evaluate.h"
#include "tree/properties.h"

_Static_assert(GLSPV_SCALAR_COUNT <= 22, "GLSPV_HAS_SCALARS has a bit for each scalar type");

// SPIR-V's universal limits allow 255 indices in an access chain. A block, a matrix and a vector
// use one each.
enum { MAX_DIMENSIONS = 250 };

enum { MAX_LINEAR_SEARCH_MEMBERS = 32 }; // larger structs use a hash map

// Every struct type that a source can name has this representation.
struct struct_info {
    struct glspv_type type;
    uint32_t contents, depth;
    uint64_t members; // including nested members
};

static const struct struct_info *get_struct_info(const struct glspv_type *type)
{
    return (const struct struct_info *)type;
}

uint32_t glspv_get_non_numeric_contents(const struct glspv_type *type)
{
    uint32_t contents = 0;
    for (; type->kind == GLSPV_TYPE_ARRAY; type = type->element)
        contents |= GLSPV_HAS_ARRAY | (type->count ? 0 : GLSPV_HAS_UNSIZED_ARRAY) |
                    (type->length ? GLSPV_HAS_SPECIALIZED_ARRAY : 0);
    if (glspv_is_numeric(type))
        return contents | 1U << type->scalar;
    if (type->heap_buffer)
        return contents | GLSPV_HAS_OPAQUE | GLSPV_HAS_HEAP_BUFFER;
    if (type->kind == GLSPV_TYPE_STRUCT)
        return contents | GLSPV_HAS_STRUCT | get_struct_info(type)->contents;
    if (type->kind == GLSPV_TYPE_LONG_VECTOR)
        return contents | 1U << type->scalar |
               (type->cooperative ? GLSPV_HAS_COOPERATIVE : GLSPV_HAS_LONG_VECTOR);
    if (glspv_is_opaque(type))
        return contents | GLSPV_HAS_OPAQUE;
    return contents | (type->kind == GLSPV_TYPE_REFERENCE ? GLSPV_HAS_REFERENCE : 0) |
           (type->parameters ? GLSPV_HAS_COOPERATIVE : 0);
}

const struct glspv_type *glspv_create_unsized_array(struct glspv_sema *sema,
                                                    const struct glspv_type *element)
{
    struct glspv_unsized_array *array = GLSPV_NEW(sema->ctx, struct glspv_unsized_array, 1);
    array->type.kind = GLSPV_TYPE_ARRAY;
    array->type.scalar = element->scalar;
    array->type.element = element;
    GLSPV_PUSH(sema->ctx, sema->deferred.unsized_arrays, array);
    return &array->type;
}

const struct glspv_type *glspv_unshare_type(struct glspv_sema *sema, const struct glspv_type *type)
{
    return glspv_is_unsized_array(type) ? glspv_create_unsized_array(sema, type->element) : type;
}

void glspv_set_array_size(struct glspv_sema *sema, const struct glspv_token *loc_token,
                          const struct glspv_type *array, const struct glspv_type *sized)
{
    struct glspv_unsized_array *unsized = glspv_get_unsized_array(array);
    if (sized->count < unsized->extent)
        glspv_report_error(
            sema, loc_token,
            "an array of %u elements is too small for the index %u that has been used",
            sized->count, unsized->extent - 1);
    if (unsized->limit && sized->count > (uint32_t)glspv_get_resource_limit(sema, unsized->limit))
        glspv_report_error(
            sema, loc_token, "this array can have at most gl_%s (%d) elements, not %u",
            unsized->limit, glspv_get_resource_limit(sema, unsized->limit), sized->count);
    unsized->type.count = sized->count;
    unsized->type.length = sized->length;
}

static uint32_t get_nesting_depth(const struct glspv_type *type)
{
    uint32_t depth = 0;
    for (; type->kind == GLSPV_TYPE_ARRAY; type = type->element)
        depth++;
    return depth + (type->kind == GLSPV_TYPE_STRUCT ? get_struct_info(type)->depth : 0);
}

const struct glspv_type *glspv_build_array_type(struct glspv_sema *sema,
                                                const struct glspv_token *loc_token,
                                                const struct glspv_type *element,
                                                struct glspv_node *size)
{
    if (element == &glspv_error_type || (size && glspv_is_error_node(size)))
        return &glspv_error_type;
    if (element->kind == GLSPV_TYPE_VOID)
        return glspv_report_error(sema, loc_token, "an array can't have elements of type 'void'")
            ->type;
    if (element->kind == GLSPV_TYPE_ARRAY &&
        !glspv_require_feature(sema, loc_token, GLSPV_ARRAY_OF_ARRAYS))
        return &glspv_error_type;
    if (get_nesting_depth(element) >= MAX_DIMENSIONS)
        return glspv_report_error(sema, loc_token, "arrays are nested deeper than the limit of %d",
                                  MAX_DIMENSIONS)
            ->type;
    if (!size)
        return glspv_create_unsized_array(sema, element);
    if (!glspv_is_integer_scalar_type(size->type) || !glspv_is_constant_expression(size))
        return glspv_report_error(
                   sema, loc_token,
                   "an array size must be a constant integer expression, not a %s'%s'",
                   glspv_is_constant_expression(size) ? "" : "non-constant ",
                   glspv_format_diagnostic_type(sema, size->type))
            ->type;

    // A cooperative matrix's length has no default.
    const struct glspv_node *value = glspv_evaluate_default_value(sema, size);
    int64_t count = value ? glspv_extend_integer_bits(size->type->scalar, *value->scalars) : 1;
    if (count <= 0 && size->kind != GLSPV_NODE_CONSTANT && size->kind != GLSPV_NODE_VARIABLE)
        count = 1; // the pipeline must specialize it
    if (count <= 0 || count > INT32_MAX)
        return glspv_report_error(sema, loc_token, "an array's size must be from 1 to %d, not %lld",
                                  INT32_MAX, (long long)count)
            ->type;
    struct glspv_type *array =
        (struct glspv_type *)glspv_create_array_type(sema->ctx, element, (uint32_t)count);
    array->length = size->kind == GLSPV_NODE_CONSTANT ? nullptr : size;
    return array;
}

struct glspv_type *glspv_create_struct_decl_type(struct glspv_sema *sema, const char *name)
{
    struct glspv_type *type = &GLSPV_NEW(sema->ctx, struct struct_info, 1)->type;
    type->kind = GLSPV_TYPE_STRUCT;
    type->name = name;
    return type;
}

void glspv_complete_struct(struct glspv_sema *sema, const struct glspv_token *loc_token,
                           struct glspv_type *type)
{
    struct struct_info *info = (struct struct_info *)type;
    const struct glspv_limits *limits = &sema->ctx->limits;
    glspv_index_token(sema->ctx, GLSPV_INDEX_MEMBER_LIST, loc_token, type);
    info->members = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_type *member = type->members[i].type,
                                *inner = glspv_get_innermost_type(member);
        info->contents |= glspv_get_type_contents(member);
        info->members += inner->kind == GLSPV_TYPE_STRUCT ? get_struct_info(inner)->members : 1;
        if (get_nesting_depth(member) >= info->depth)
            info->depth = get_nesting_depth(member) + 1;
    }
    if (info->depth > limits->nesting_depth)
        glspv_fail_at(sema->source.tokens, loc_token,
                      "structs are nested deeper than the limit of %u", limits->nesting_depth);
    if (info->members > limits->object_scalars)
        glspv_fail_at(sema->source.tokens, loc_token,
                      "struct '%s' has more members, including nested ones, than the limit of %u",
                      type->name, limits->object_scalars);
    glspv_cache_struct_properties(sema->ctx, type);
}

int64_t glspv_find_member(struct glspv_sema *sema, const struct glspv_type *type,
                          const struct glspv_identifier *name)
{
    // A member that this source declares has the interned spelling as its name.
    for (uint32_t i = 0; i < type->count && i < MAX_LINEAR_SEARCH_MEMBERS; i++)
        if (type->members[i].name == name->text)
            return i;
    if (type->count <= MAX_LINEAR_SEARCH_MEMBERS) {
        for (uint32_t i = 0; i < type->count; i++)
            if (strcmp(type->members[i].name, name->text) == 0)
                return i;
        return -1;
    }
    void **slot = glspv_map_get_or_insert(sema->ctx, &sema->declarations.members,
                                          (uintptr_t)type->members, 0);
    if (!*slot) {
        *slot = GLSPV_NEW(sema->ctx, struct glspv_map, 1);
        for (uint32_t i = 0; i < type->count; i++)
            *glspv_map_get_or_insert_name(sema->ctx, *slot, type->members[i].name) =
                &type->members[i];
    }
    const struct glspv_member *member = glspv_map_get_name(*slot, name->text);
    return member ? member - type->members : -1;
}

bool glspv_are_constants_equal(const struct glspv_node *a, const struct glspv_node *b)
{
    if (a == b || !a || !b)
        return a == b;
    if (a->kind != b->kind || a->op != b->op || a->child_count != b->child_count)
        return false;
    if (a->kind == GLSPV_NODE_CONSTANT)
        return a->type->kind == GLSPV_TYPE_SCALAR && b->type->kind == GLSPV_TYPE_SCALAR &&
               *a->scalars == *b->scalars;
    if (a->kind == GLSPV_NODE_STRING)
        return strcmp(a->string, b->string) == 0;
    if (a->kind == GLSPV_NODE_VARIABLE)
        return a->variable == b->variable;
    if (!glspv_are_types_identical(a->type, b->type) ||
        memcmp(a->swizzle, b->swizzle, sizeof a->swizzle) != 0)
        return false;
    for (uint32_t i = 0; i < a->child_count; i++)
        if (!glspv_are_constants_equal(a->children[i], b->children[i]))
            return false;
    return true;
}

static bool are_intrinsics_equal(const struct glspv_intrinsic *a, const struct glspv_intrinsic *b)
{
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++)
        if (a->forms[i] != b->forms[i] ||
            !glspv_are_constants_equal(a->operands[i], b->operands[i]))
            return false;
    return a->code == b->code && a->count == b->count;
}

bool glspv_are_types_structurally_different(const struct glspv_type *a, const struct glspv_type *b)
{
    if (a->kind == GLSPV_TYPE_ARRAY || a->kind == GLSPV_TYPE_LONG_VECTOR)
        return !glspv_has_same_length(a, b) || a->cooperative != b->cooperative ||
               !glspv_are_types_identical(a->element, b->element);
    if (a->kind == GLSPV_TYPE_INTRINSIC)
        return !are_intrinsics_equal(a->intrinsic, b->intrinsic);
    if (a->parameters) {
        for (uint32_t i = 0; a->count == b->count && i < a->count; i++)
            if (!glspv_are_constants_equal(a->parameters[i], b->parameters[i]))
                return true;
        return a->count != b->count ||
               (a->element && !glspv_are_types_identical(a->element, b->element));
    }
    if (a->kind == GLSPV_TYPE_STRUCT) // a built-in struct type is created for each use
        return strncmp(a->name, "gl_", 3) != 0 || strcmp(a->name, b->name) != 0;
    return a->kind == GLSPV_TYPE_REFERENCE || a->kind == GLSPV_TYPE_VOID || glspv_is_numeric(a) ||
           !glspv_is_same_type(a, b);
}

const struct glspv_type *glspv_replace_scalar_type(const struct glspv_type *type,
                                                   enum glspv_scalar scalar)
{
    return type->kind == GLSPV_TYPE_MATRIX
               ? glspv_get_matrix_type(scalar, type->count, type->element->count)
               : glspv_get_vector_type(scalar, type->count);
}

bool glspv_require_scalar_arithmetic(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     uint32_t scalars)
{
    for (int scalar = 0; scalars >> scalar; scalar++)
        if (scalars >> scalar & 1 && glspv_scalar_storage[scalar].name &&
            !glspv_require_feature_info(sema, loc_token, &glspv_scalar_arithmetic[scalar]))
            return false;
    return true;
}
