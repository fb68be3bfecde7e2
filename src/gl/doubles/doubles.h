// Emulation of doubles, for a device without shaderFloat64. It runs after reflection, which thus
// describes the source's types. In a value, each double is the two words of its encoding:
//
//     double -> uvec2        dvec3 -> uvec2[3]        dmat2x3 -> uvec2[2][3]
//
// types.c has the types in buffers and stage interfaces, which keep their offsets and locations.
#ifndef GLSPV_GL_DOUBLES_DOUBLES_H
#define GLSPV_GL_DOUBLES_DOUBLES_H

#include "gl/gl.h"
#include "tree/node_builder.h"

// The GLSL functions of this directory, which the stages of a program share.
struct glspv_double_library {
    glspv_library_parser *parse;
    struct glspv_map overloads; // by name; empty until the first use
};

struct glspv_double_pass {
    struct glspv_context *ctx;
    struct glspv_shader *shader;
    struct glspv_double_library *library;
    struct glspv_map types;     // by source type and representation
    struct glspv_map functions; // the shader's copies, by library function
    struct glspv_map variable_types;
    GLSPV_LIST(struct glspv_variable *) variables; // the keys of `variable_types`
};

// types.c

enum glspv_double_storage {
    GLSPV_DOUBLES_IN_VALUE,
    GLSPV_DOUBLES_IN_ATTRIBUTE,
    GLSPV_DOUBLES_IN_VARYING,
    GLSPV_DOUBLES_IN_BUFFER,
};

// All zero for a value.
struct glspv_double_representation {
    enum glspv_double_storage storage;
    struct glspv_layout layout; // in a buffer
};

struct glspv_lowered_type {
    const struct glspv_type *type;  // the source's own if that contains no double
    const uint32_t *member_indices; // of a changed struct: the new index of each source member
};

struct glspv_lowered_type
glspv_lower_double_type(struct glspv_double_pass *pass, const struct glspv_type *type,
                        struct glspv_double_representation representation);
const struct glspv_type *glspv_get_double_value_type(struct glspv_double_pass *pass,
                                                     const struct glspv_type *type);
bool glspv_contains_double(struct glspv_double_pass *pass, const struct glspv_type *type);
struct glspv_double_representation
glspv_get_double_representation(const struct glspv_double_pass *pass,
                                const struct glspv_variable *variable);

// Returns the type that `variable` will have. It keeps the source's type until the pass ends.
const struct glspv_type *glspv_lower_variable_type(struct glspv_double_pass *pass,
                                                   struct glspv_variable *variable);

// access.c

// An object of a source type, as lowered expressions. One that denotes a double may be a `?:` of
// l-values, where a run-time index selects among words that are not in one array.
struct glspv_double_access {
    const struct glspv_type *type;
    struct glspv_double_representation representation;
    struct glspv_node *node; // NULL for a vector that has `components` instead
    struct glspv_node *components[4];
};

// Whether the lowered form of the expression `node` is an l-value of its value type, if `node` is
// an l-value.
bool glspv_is_direct_access(struct glspv_double_pass *pass, const struct glspv_node *node);

// Lowers the variable or access expression `node`. Its indices are evaluated in `statements`, so
// that the result can be used repeatedly. `statements` may be NULL for a direct access.
struct glspv_double_access glspv_lower_access(struct glspv_double_pass *pass,
                                              glspv_node_list *statements, struct glspv_node *node);

// Evaluates the lowered `value`, of the source type `type`, in `statements`.
struct glspv_double_access glspv_evaluate_once(struct glspv_double_pass *pass,
                                               glspv_node_list *statements,
                                               const struct glspv_type *type,
                                               struct glspv_node *value);

// Returns a new expression for scalar `index` of a numeric object, in column-major order. A scalar
// has every index.
struct glspv_node *glspv_get_double_component(struct glspv_double_pass *pass,
                                              const struct glspv_double_access *access,
                                              uint32_t index);
struct glspv_node *glspv_load_doubles(struct glspv_double_pass *pass, glspv_node_list *statements,
                                      const struct glspv_double_access *source);
void glspv_copy_doubles(struct glspv_double_pass *pass, glspv_node_list *statements,
                        const struct glspv_double_access *target,
                        const struct glspv_double_access *source);

// Returns `left == right`.
struct glspv_node *glspv_compare_doubles(struct glspv_double_pass *pass,
                                         glspv_node_list *statements,
                                         const struct glspv_double_access *left,
                                         const struct glspv_double_access *right);

// operations.c. These return the lowered value, which is valid after `statements`.

struct glspv_node *glspv_construct_doubles(struct glspv_double_pass *pass,
                                           glspv_node_list *statements,
                                           const struct glspv_type *type,
                                           const struct glspv_double_access *arguments,
                                           uint32_t argument_count);

// Copies `source` to `target`, which may have other components.
void glspv_store_converted(struct glspv_double_pass *pass, glspv_node_list *statements,
                           const struct glspv_double_access *target,
                           const struct glspv_double_access *source);

// Applies the `op` of `node`, which is an operation or a compound assignment.
struct glspv_node *glspv_apply_double_operation(struct glspv_double_pass *pass,
                                                glspv_node_list *statements,
                                                const struct glspv_node *node,
                                                const struct glspv_double_access *operands);

// library.c

// Calls the library function `name`, and adds it to the shader. `overload` is the source type of
// the first argument, or NULL if there is only one function of that name.
struct glspv_node *glspv_call_double_function(struct glspv_double_pass *pass, const char *name,
                                              const struct glspv_type *overload,
                                              struct glspv_node *const *arguments, size_t count);

#define GLSPV_CALL_DOUBLE_FUNCTION(pass, name, ...)                                                \
    glspv_call_double_function(pass, name, nullptr, GLSPV_CHILDREN(__VA_ARGS__))

// shared_locations.c

// Splits each dvec3 input or output whose second location also holds another variable.
void glspv_split_shared_locations(struct glspv_program *program);

// expressions.c

glspv_rewriter glspv_lower_double_node;

#endif
