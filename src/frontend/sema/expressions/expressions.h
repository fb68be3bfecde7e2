// Semantic analysis of expressions. Each function accepts checked operands and returns a typed
// node, folded to a constant if possible.
#ifndef GLSPV_FRONTEND_SEMA_EXPRESSIONS_EXPRESSIONS_H
#define GLSPV_FRONTEND_SEMA_EXPRESSIONS_EXPRESSIONS_H

#include "frontend/sema/types.h"
#include "tree/access.h"

#define GLSPV_NODES(...)                                                                           \
    (struct glspv_node *[]){__VA_ARGS__},                                                          \
        sizeof((struct glspv_node *[]){__VA_ARGS__}) / sizeof(struct glspv_node *)

// nodes.c

// The node's precision is the highest among `children`. A child may be NULL.
struct glspv_node *glspv_build_node(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                    enum glspv_node_kind kind, const struct glspv_type *type,
                                    struct glspv_node *const *children, uint32_t count);

// Folds `node` if all its children are constants, or flags it as a specialization constant
// expression.
struct glspv_node *glspv_fold_node(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                   struct glspv_node *node);

struct glspv_node *glspv_build_constant(struct glspv_sema *sema,
                                        const struct glspv_token *loc_token,
                                        const struct glspv_type *type, const uint64_t *scalars);
struct glspv_node *glspv_build_integer_constant(struct glspv_sema *sema,
                                                const struct glspv_token *loc_token,
                                                enum glspv_scalar scalar,
                                                int64_t value); // converted to `scalar`
struct glspv_node *glspv_build_variable_reference(struct glspv_sema *sema,
                                                  const struct glspv_token *loc_token,
                                                  struct glspv_variable_decl *object);
struct glspv_node *glspv_build_operation(struct glspv_sema *sema,
                                         const struct glspv_token *loc_token, enum glspv_op op,
                                         const struct glspv_type *type,
                                         struct glspv_node *const *operands, uint32_t count);

// Performs no semantic checks.
struct glspv_node *glspv_build_cast(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                    const struct glspv_type *type, struct glspv_node *value);
struct glspv_node *glspv_build_store(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     struct glspv_node *target, struct glspv_node *value);

// Creates an unnamed local variable.
struct glspv_variable_decl *glspv_create_temporary_decl(struct glspv_sema *sema,
                                                        const struct glspv_type *type);

// Moves the subexpressions of the l-value `target` into temporaries, and appends their assignments
// to `steps`. `target` can then be cloned with glspv_clone_expression() and evaluated twice.
void glspv_hoist_lvalue_operands(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 struct glspv_node *target, glspv_node_list *steps);
struct glspv_node *glspv_clone_expression(struct glspv_sema *sema, const struct glspv_node *node);

// A constant, or an expression of specialization constants.
static inline bool glspv_is_constant_expression(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_CONSTANT || node->flags & GLSPV_NODE_SPECIALIZED;
}

// Returns the value of `node` when all specialization constants have their defaults, or NULL.
const struct glspv_node *glspv_evaluate_default_value(struct glspv_sema *sema,
                                                      const struct glspv_node *node);

// Evaluates `node` as a non-specializable integer constant. `subject` names it in the error
// message.
bool glspv_evaluate_integer_constant(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     const struct glspv_node *node, const char *subject,
                                     int64_t *value);

// primaries.c

struct glspv_node *glspv_build_literal(struct glspv_sema *sema, const struct glspv_token *token);
struct glspv_node *glspv_build_name_expression(struct glspv_sema *sema,
                                               const struct glspv_token *name);

// conversions.c

bool glspv_has_arithmetic(const struct glspv_sema *sema, enum glspv_scalar scalar);
bool glspv_is_scalar_convertible(const struct glspv_sema *sema, enum glspv_scalar from,
                                 enum glspv_scalar to);
bool glspv_is_implicitly_convertible(const struct glspv_sema *sema, const struct glspv_type *from,
                                     const struct glspv_type *to);

// Returns true if converting `from` to `a` ranks higher than converting it to `b`.
bool glspv_is_better_conversion(const struct glspv_sema *sema, const struct glspv_type *from,
                                const struct glspv_type *a, const struct glspv_type *b);

// Implicitly converts `value` to `type`, or reports an error.
struct glspv_node *glspv_build_implicit_conversion(struct glspv_sema *sema,
                                                   const struct glspv_token *loc_token,
                                                   struct glspv_node *value,
                                                   const struct glspv_type *type);

// Like glspv_build_implicit_conversion(), for an argument or a return value.
struct glspv_node *glspv_build_argument_conversion(struct glspv_sema *sema,
                                                   const struct glspv_token *loc_token,
                                                   struct glspv_node *value,
                                                   const struct glspv_type *type);

// Converts one operand to the other's scalar type. Returns false if neither can be.
bool glspv_convert_to_common_type(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                  struct glspv_node **left, struct glspv_node **right);

// access_checks.c: each returns true if the expression may be read or written.

bool glspv_check_restricted_read(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 const struct glspv_node *node);
bool glspv_check_writable(struct glspv_sema *sema, const struct glspv_token *loc_token,
                          const struct glspv_node *node);

static inline bool glspv_check_readable(struct glspv_sema *sema,
                                        const struct glspv_token *loc_token,
                                        const struct glspv_node *node)
{
    return !glspv_is_error_node(node) && (!sema->stage.has_read_restrictions ||
                                          glspv_check_restricted_read(sema, loc_token, node));
}

// Like glspv_check_readable(), for an argument, a return value or the target of `+=`, which glslc
// allows to be `writeonly`.
bool glspv_check_readable_leniently(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                    const struct glspv_node *node);

// Returns the storage class of the access expression `node`.
enum glspv_storage glspv_get_access_storage(const struct glspv_node *node);

// operators.c

struct glspv_node *glspv_build_unary(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                     enum glspv_op op,
                                     struct glspv_node *operand); // GLSPV_OP_NONE is `+`
struct glspv_node *glspv_build_binary(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                      enum glspv_op op, struct glspv_node *left,
                                      struct glspv_node *right);
struct glspv_node *glspv_build_assignment(struct glspv_sema *sema,
                                          const struct glspv_token *loc_token, enum glspv_op op,
                                          struct glspv_node *target, struct glspv_node *value);
struct glspv_node *glspv_build_increment(struct glspv_sema *sema,
                                         const struct glspv_token *loc_token,
                                         struct glspv_node *target,
                                         bool postfix); // `++` or `--`
struct glspv_node *glspv_check_condition(struct glspv_sema *sema,
                                         const struct glspv_token *loc_token,
                                         struct glspv_node *node);
struct glspv_node *glspv_build_ternary(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                       struct glspv_node *condition, struct glspv_node *then_branch,
                                       struct glspv_node *else_branch);
struct glspv_node *glspv_build_comma_expression(struct glspv_sema *sema,
                                                const struct glspv_token *loc_token,
                                                struct glspv_node *const *values, uint32_t count);

// access_expressions.c

struct glspv_node *glspv_build_subscript(struct glspv_sema *sema,
                                         const struct glspv_token *loc_token,
                                         struct glspv_node *base, struct glspv_node *index);
struct glspv_node *glspv_build_field_access(struct glspv_sema *sema, struct glspv_node *base,
                                            const struct glspv_token *name);
struct glspv_node *glspv_build_member_access(struct glspv_sema *sema,
                                             const struct glspv_token *loc_token,
                                             struct glspv_node *base, uint32_t index);
struct glspv_node *glspv_build_length_call(struct glspv_sema *sema,
                                           const struct glspv_token *loc_token,
                                           struct glspv_node *base);

// constructors.c

struct glspv_node *glspv_build_constructor(struct glspv_sema *sema,
                                           const struct glspv_token *loc_token,
                                           const struct glspv_type *type,
                                           struct glspv_node **arguments, uint32_t count);

// `{a, b}` for a vector, a matrix, an array or a struct.
struct glspv_node *glspv_build_initializer_list(struct glspv_sema *sema,
                                                const struct glspv_token *loc_token,
                                                const struct glspv_type *type,
                                                struct glspv_node **elements, uint32_t count);

// `(type)value`
struct glspv_node *glspv_build_explicit_cast(struct glspv_sema *sema,
                                             const struct glspv_token *loc_token,
                                             const struct glspv_type *type,
                                             struct glspv_node *value);

// Returns true if the cooperative matrix type `to` can be constructed from `from`.
bool glspv_is_cooperative_matrix_convertible(const struct glspv_sema *sema,
                                             const struct glspv_type *from,
                                             const struct glspv_type *to);

// `nonuniformEXT(value)`
struct glspv_node *glspv_build_nonuniform(struct glspv_sema *sema,
                                          const struct glspv_token *loc_token,
                                          struct glspv_node *value);

// Returns `type` with its unsized dimensions copied from `sized`, if their shapes match.
const struct glspv_type *glspv_infer_array_sizes(struct glspv_sema *sema,
                                                 const struct glspv_type *type,
                                                 const struct glspv_type *sized);

// calls.c

struct glspv_node *glspv_build_call(struct glspv_sema *sema, const struct glspv_token *name,
                                    struct glspv_node **arguments, uint32_t count);

bool glspv_is_builtin_function_name(struct glspv_sema *sema, struct glspv_identifier *name);

// Like glspv_is_builtin_function_name(), but false if every signature uses an unavailable type.
bool glspv_can_call_builtin(struct glspv_sema *sema, struct glspv_identifier *name);

// overload_index.c

// Adds `type` to `hash`. Identical types give the same result.
uint64_t glspv_hash_type(uint64_t hash, const struct glspv_type *type);

// Returns the overloads of `name` in order of declaration, at least those to whose parameters the
// `arguments` can convert. Fails the compilation when its calls have had too many candidates.
glspv_overload_list glspv_find_convertible_overloads(struct glspv_sema *sema,
                                                     const struct glspv_token *name,
                                                     struct glspv_node *const *arguments,
                                                     uint32_t argument_count);

// builtin_calls.c

struct glspv_node *glspv_build_builtin_call(struct glspv_sema *sema, const struct glspv_token *name,
                                            const struct glspv_signature *signature,
                                            struct glspv_node **arguments, uint32_t count);

// memory_calls.c: checks of atomic, barrier and image functions beyond their signatures.

void glspv_check_atomic_call(struct glspv_sema *sema, const struct glspv_token *name,
                             const struct glspv_node *call);
void glspv_check_barrier_call(struct glspv_sema *sema, const struct glspv_token *name,
                              const struct glspv_node *call);
void glspv_check_image_call(struct glspv_sema *sema, const struct glspv_token *name,
                            const struct glspv_node *call);

#endif
