// Construction of tree nodes. A node must have only one parent, since passes rewrite nodes in
// place.
#ifndef GLSPV_TREE_NODE_BUILDER_H
#define GLSPV_TREE_NODE_BUILDER_H

#include "tree/program.h"

#define GLSPV_CHILDREN(...)                                                                        \
    (struct glspv_node *[]){__VA_ARGS__},                                                          \
        sizeof((struct glspv_node *[]){__VA_ARGS__}) / sizeof(struct glspv_node *)

// The variadic arguments of these macros are the children.
#define GLSPV_MAKE_NODE(shader, kind, type, ...)                                                   \
    glspv_make_node(shader, kind, type, GLSPV_CHILDREN(__VA_ARGS__))
#define GLSPV_MAKE_CONSTRUCTOR(shader, type, ...)                                                  \
    GLSPV_MAKE_NODE(shader, GLSPV_NODE_CONSTRUCT, type, __VA_ARGS__)
#define GLSPV_MAKE_OPERATION(shader, op, type, ...)                                                \
    glspv_make_operation(shader, op, type, GLSPV_CHILDREN(__VA_ARGS__))

struct glspv_node *glspv_make_node(struct glspv_shader *shader, enum glspv_node_kind kind,
                                   const struct glspv_type *type,
                                   struct glspv_node *const *children, size_t count);
struct glspv_node *glspv_make_operation(struct glspv_shader *shader, enum glspv_op op,
                                        const struct glspv_type *type,
                                        struct glspv_node *const *children, size_t count);

// Types.

// Creates a block type that references `members` without copying them.
struct glspv_type *glspv_create_block_type(struct glspv_context *ctx, const char *name,
                                           enum glspv_packing packing, struct glspv_member *members,
                                           uint32_t count);

// Returns `element` wrapped in the array dimensions of `array_type`.
const struct glspv_type *glspv_copy_array_dimensions(struct glspv_context *ctx,
                                                     const struct glspv_type *array_type,
                                                     const struct glspv_type *element);

// Constants.

struct glspv_node *glspv_make_zero(struct glspv_shader *shader, const struct glspv_type *type);
struct glspv_node *glspv_make_float_splat(struct glspv_shader *shader,
                                          const struct glspv_type *type,
                                          double value); // in every scalar
struct glspv_node *glspv_make_float(struct glspv_shader *shader, double value);
struct glspv_node *glspv_make_int(struct glspv_shader *shader, int32_t value);
struct glspv_node *glspv_make_uint(struct glspv_shader *shader, uint32_t value);

// L-values.

// Creates a reference to `variable`, and marks it as used if it is global.
struct glspv_node *glspv_make_variable_ref(struct glspv_shader *shader,
                                           struct glspv_variable *variable);
struct glspv_node *glspv_make_index(struct glspv_shader *shader, struct glspv_node *base,
                                    struct glspv_node *index);

// Accesses member, element, column or component `index` of `base`.
struct glspv_node *glspv_make_element_access(struct glspv_shader *shader, struct glspv_node *base,
                                             uint32_t index);

// Accesses `count` components, starting at component `first`.
struct glspv_node *glspv_make_component_range(struct glspv_shader *shader, struct glspv_node *base,
                                              uint32_t first, uint32_t count);
struct glspv_node *glspv_make_variable_components(struct glspv_shader *shader,
                                                  struct glspv_variable *vector, uint32_t first,
                                                  uint32_t count);

// Expressions and statements.

// The result type is bool for a comparison, and otherwise that of the first non-scalar operand.
struct glspv_node *glspv_make_binary(struct glspv_shader *shader, struct glspv_node *left,
                                     enum glspv_op op, struct glspv_node *right);
struct glspv_node *glspv_make_ternary(struct glspv_shader *shader, struct glspv_node *condition,
                                      struct glspv_node *then_branch,
                                      struct glspv_node *else_branch);

// `(value & bits) != 0`
struct glspv_node *glspv_make_bit_test(struct glspv_shader *shader, struct glspv_node *value,
                                       uint32_t bits);
struct glspv_node *glspv_make_assign(struct glspv_shader *shader, struct glspv_node *target,
                                     struct glspv_node *value);
struct glspv_node *glspv_make_call(struct glspv_shader *shader, struct glspv_function *function);
struct glspv_node *glspv_make_block(struct glspv_shader *shader, const glspv_node_list *statements);

// `for (counter = 0; counter < count; counter += 1) statements`
struct glspv_node *glspv_make_counted_loop(struct glspv_shader *shader,
                                           struct glspv_variable *counter, uint32_t count,
                                           const glspv_node_list *statements);

// Appends `target = value`.
void glspv_add_assign(struct glspv_shader *shader, glspv_node_list *statements,
                      struct glspv_node *target, struct glspv_node *value);

// Appends `temporary = value`, and returns the temporary.
struct glspv_variable *glspv_add_temporary(struct glspv_shader *shader, glspv_node_list *statements,
                                           struct glspv_node *value);

// Moves the indices of `lvalue` into temporaries, so that it can be evaluated more than once.
void glspv_move_indices_to_temporaries(struct glspv_shader *shader, glspv_node_list *statements,
                                       struct glspv_node *lvalue);

// `(statements..., value)`
struct glspv_node *glspv_make_sequence(struct glspv_shader *shader, glspv_node_list *statements,
                                       struct glspv_node *value);

// Returns a deep copy of `node`. If `locals`, a map from original to copied variable, is not NULL,
// local variables are copied too.
struct glspv_node *glspv_clone_node(struct glspv_shader *shader, const struct glspv_node *node,
                                    struct glspv_map *locals);
struct glspv_variable *glspv_clone_variable(struct glspv_shader *shader,
                                            const struct glspv_variable *variable,
                                            struct glspv_map *locals);

#endif
