// Construction of types, and type queries for semantic analysis.
#ifndef GLSPV_FRONTEND_SEMA_TYPES_H
#define GLSPV_FRONTEND_SEMA_TYPES_H

#include "frontend/builtins/keywords.h"
#include "frontend/sema/sema.h"

// Bits for what a type is or contains. The low bits are for its scalar types.
enum {
    GLSPV_HAS_HEAP_BUFFER = 1 << 22, // which is opaque too
    GLSPV_HAS_LONG_VECTOR = 1 << 23,
    GLSPV_HAS_OPAQUE = 1 << 24,
    GLSPV_HAS_ARRAY = 1 << 25,
    GLSPV_HAS_UNSIZED_ARRAY = 1 << 26,
    GLSPV_HAS_SPECIALIZED_ARRAY = 1 << 27,
    GLSPV_HAS_STRUCT = 1 << 28,
    GLSPV_HAS_REFERENCE = 1 << 29,
    GLSPV_HAS_COOPERATIVE = 1 << 30, // a matrix or a vector; or a tensor layout or view
    GLSPV_HAS_SCALARS = GLSPV_HAS_HEAP_BUFFER - 1,
    GLSPV_HAS_SMALL_FLOAT = (1 << GLSPV_SCALAR_COUNT) - (1 << GLSPV_BFLOAT16),
    GLSPV_HAS_SUB_BYTE = 1 << GLSPV_E2M1 | 1 << GLSPV_E3M2 | 1 << GLSPV_E2M3,
};

// The slow path of glspv_get_type_contents().
uint32_t glspv_get_non_numeric_contents(const struct glspv_type *type);

static inline uint32_t glspv_get_type_contents(const struct glspv_type *type)
{
    return glspv_is_numeric(type) ? 1U << type->scalar : glspv_get_non_numeric_contents(type);
}

// An unsized array type. A redeclaration, a layout or the largest index (GLSL 4.60, 4.1.9) may set
// the size later, which modifies the type in place.
struct glspv_unsized_array {
    struct glspv_type type;
    uint32_t extent; // one more than the largest constant index
    enum {
        GLSPV_UNSIZED_IMPLICIT,    // the final size is `extent`
        GLSPV_UNSIZED_DESCRIPTORS, // implicit until it has a non-constant index
        GLSPV_UNSIZED_RUNTIME,     // stays unsized
    } kind;
    const char *limit; // the name of the resource limit on its size, or NULL
};

static inline bool glspv_is_unsized_array(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_ARRAY && !type->count;
}

static inline struct glspv_unsized_array *glspv_get_unsized_array(const struct glspv_type *type)
{
    return (struct glspv_unsized_array *)type;
}

const struct glspv_type *glspv_create_unsized_array(struct glspv_sema *sema,
                                                    const struct glspv_type *element);

// Returns `type`, or an unshared copy if it is an unsized array.
const struct glspv_type *glspv_unshare_type(struct glspv_sema *sema, const struct glspv_type *type);

// Sets the size of the unsized `array` to that of `sized`, and checks it against the indices used
// so far.
void glspv_set_array_size(struct glspv_sema *sema, const struct glspv_token *loc_token,
                          const struct glspv_type *array, const struct glspv_type *sized);

// `element[size]`; `size` may be NULL.
const struct glspv_type *glspv_build_array_type(struct glspv_sema *sema,
                                                const struct glspv_token *loc_token,
                                                const struct glspv_type *element,
                                                struct glspv_node *size);

// A struct or a block without members yet.
struct glspv_type *glspv_create_struct_decl_type(struct glspv_sema *sema, const char *name);

// Caches the contents and the nesting depth of `type` once all members are added, and checks the
// limits.
void glspv_complete_struct(struct glspv_sema *sema, const struct glspv_token *loc_token,
                           struct glspv_type *type);

// The index of a member, or -1.
int64_t glspv_find_member(struct glspv_sema *sema, const struct glspv_type *type,
                          const struct glspv_identifier *name);

// Type equality, as required for an assignment.
bool glspv_are_types_structurally_different(const struct glspv_type *a, const struct glspv_type *b);
static inline bool glspv_are_types_identical(const struct glspv_type *a, const struct glspv_type *b)
{
    return a == b || (a->kind == b->kind && !glspv_are_types_structurally_different(a, b));
}

// Returns true if the constant or specialization constant expressions `a` and `b` are provably
// equal.
bool glspv_are_constants_equal(const struct glspv_node *a, const struct glspv_node *b);

// Returns the scalar, vector or matrix type with the shape of `type` and components of type
// `scalar`.
const struct glspv_type *glspv_replace_scalar_type(const struct glspv_type *type,
                                                   enum glspv_scalar scalar);

static inline bool glspv_is_integer(enum glspv_scalar scalar)
{
    return scalar != GLSPV_BOOL && !glspv_is_float(scalar);
}

static inline bool glspv_is_integer_scalar_type(const struct glspv_type *type)
{
    return type->kind == GLSPV_TYPE_SCALAR && glspv_is_integer(type->scalar);
}

// The slow path of glspv_require_arithmetic_support(). `scalars` has a bit for each scalar type.
bool glspv_require_scalar_arithmetic(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     uint32_t scalars);

// Reports an error if `type` contains 8- or 16-bit types for which only storage and conversion are
// enabled.
static inline bool glspv_require_arithmetic_support(struct glspv_sema *sema,
                                                    const struct glspv_token *loc_token,
                                                    const struct glspv_type *type)
{
    enum { BASIC_SCALARS = 1 << GLSPV_BOOL | 1 << GLSPV_INT | 1 << GLSPV_UINT | 1 << GLSPV_FLOAT };
    uint32_t scalars = glspv_get_type_contents(type) & GLSPV_HAS_SCALARS & ~(uint32_t)BASIC_SCALARS;
    return !scalars || glspv_require_scalar_arithmetic(sema, loc_token, scalars);
}

static inline bool glspv_has_same_length(const struct glspv_type *a, const struct glspv_type *b)
{
    return a->count == b->count && glspv_are_constants_equal(a->length, b->length);
}

// precision.c

// `precision highp float;`
void glspv_set_default_precision(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 const struct glspv_type *type, enum glspv_precision precision);

// Returns the effective precision of a declaration of `type` with the qualifier `specified`.
enum glspv_precision glspv_resolve_precision(struct glspv_sema *sema,
                                             const struct glspv_token *loc_token,
                                             const struct glspv_type *type,
                                             enum glspv_precision specified);

// Returns true if precision qualifiers have an effect in the current dialect.
bool glspv_is_precision_significant(const struct glspv_sema *sema);

#endif
