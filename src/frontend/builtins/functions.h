// GLSL's built-in functions. A table entry is generic, as in the specification, and is instantiated
// into signatures only for the arguments of a call.
#ifndef GLSPV_FRONTEND_BUILTINS_FUNCTIONS_H
#define GLSPV_FRONTEND_BUILTINS_FUNCTIONS_H

#include "frontend/builtins/availability.h"
#include "tree/tree.h"

enum { GLSPV_MAX_BUILTIN_PARAMETERS = 20 };

// How a parameter is passed, as bits.
enum {
    GLSPV_PASS_OUT = 1 << 0,      // only written
    GLSPV_PASS_INOUT = 1 << 1,    // read and written
    GLSPV_PASS_MEMORY = 1 << 2,   // the variable itself, as for an atomic function
    GLSPV_PASS_CONSTANT = 1 << 3, // a constant expression
    GLSPV_PASS_EXACT = 1 << 4,    // without a conversion
    GLSPV_PASS_OFFSET = 1 << 5, // a texel offset, which is constant unless an extension is enabled
};

// Trait bits of a built-in function.
enum {
    GLSPV_HIGHP_RESULT = 1 << 0, // regardless of the arguments' precision
    GLSPV_DERIVATIVE = 1 << 1,   // requires a fragment shader or a derivative group
    GLSPV_SUBGROUP = 1 << 2,     // requires SPIR-V 1.3, and an extension for 8, 16 and 64 bits
    GLSPV_BY_SAMPLER = 1 << 3,   // textures.c derives its signatures from the first argument
    // its types are deduced from the arguments: see generic_signatures.c
    GLSPV_BY_ARGUMENTS = 1 << 4,
    GLSPV_ANY_SCALAR = 1 << 5, // its scalar types require no separate extension
};

struct glspv_function_info {
    const char *name;
    uint16_t op, traits;
    uint32_t flags;           // of the node
    uint32_t scalars;         // a bit for each scalar type that T may be
    uint8_t component_counts; // a bit for each size of a generic vector; 0 for 1 to 4
    uint16_t
        // the result, then the parameters: see table_macros.h
        types[1 + GLSPV_MAX_BUILTIN_PARAMETERS];
    const struct glspv_image *sampler; // the only shape that a name like texture2D accepts, or NULL
    struct glspv_availability availability;
};

// One overload.
struct glspv_signature {
    const struct glspv_function_info *info;
    const struct glspv_availability *extra_requirements[2]; // further conditions, or NULL
    const struct glspv_type *result;
    uint32_t count;
    bool variadic; // any arguments may follow
    uint8_t passing[GLSPV_MAX_BUILTIN_PARAMETERS];
    const struct glspv_type *parameters[GLSPV_MAX_BUILTIN_PARAMETERS];
};

typedef GLSPV_LIST(struct glspv_signature) glspv_signature_list;

// The contiguous table entries for one name.
struct glspv_function_entries {
    const struct glspv_function_info *first;
    uint32_t count;
};

// Empty if no version has a function of that name.
struct glspv_function_entries glspv_find_functions(struct glspv_context *ctx, const char *name);

// Returns table `index`, which is in strcmp() order, or an empty range past the last table.
struct glspv_function_entries glspv_get_function_table(size_t index);

// Appends the signatures of `info` that match the count and the shapes of `arguments`. If `exact`
// is true, omits those whose generic type differs from that of the first generic argument.
void glspv_add_signatures(struct glspv_context *ctx, const struct glspv_function_info *info,
                          struct glspv_node *const *arguments, uint32_t count, bool exact,
                          glspv_signature_list *list);

// Appends the signature for `scalar` and one shape: a vector of `columns` components, or a matrix
// of `columns` and `rows`. Returns false if `info` has no such signature.
bool glspv_instantiate_signature(struct glspv_context *ctx, const struct glspv_function_info *info,
                                 enum glspv_scalar scalar, uint32_t columns, uint32_t rows,
                                 glspv_signature_list *list);

// textures.c: appends the signatures of a texture or image function for one type of sampler.
void glspv_add_texture_signatures(struct glspv_context *ctx, const struct glspv_function_info *info,
                                  const struct glspv_type *sampler, glspv_signature_list *list);

// legacy_texture_functions.c: returns the entry for a name such as "shadow2DProjLod", or NULL.
const struct glspv_function_info *glspv_find_legacy_texture_function(struct glspv_context *ctx,
                                                                     const char *text);

// generic_signatures.c: appends the signature deduced from `arguments`, if there is one.
void glspv_add_generic_signature(struct glspv_context *ctx, const struct glspv_function_info *info,
                                 struct glspv_node *const *arguments, uint32_t count,
                                 glspv_signature_list *list);

// Appends a signature without parameters to `list`, and returns it.
struct glspv_signature *glspv_create_signature(struct glspv_context *ctx,
                                               const struct glspv_function_info *info,
                                               const struct glspv_type *result,
                                               glspv_signature_list *list);
void glspv_add_parameter(struct glspv_signature *signature, const struct glspv_type *type,
                         uint32_t passing);

// Returns the type for the non-generic type `code` of table_macros.h.
const struct glspv_type *glspv_decode_type(struct glspv_context *ctx, uint32_t code);

#endif
