// Declarations shared by the files of the program generator.
#ifndef GLSPV_TESTS_PROPERTY_GENERATOR_H
#define GLSPV_TESTS_PROPERTY_GENERATOR_H

#include "program.h"

enum { TYPE_POOL_SIZE = 14 };

struct generator {
    struct program *program;
    uint64_t random;
    const struct type *basic[SCALAR_COUNT][MAX_ELEMENTS + 1]; // by the number of components
    const struct type *type_pool[TYPE_POOL_SIZE]; // few, so that operand types often match
    unsigned type_count;
    struct variable *scope; // innermost first
    unsigned next_name, next_address;
    unsigned locked_global_count; // while not 0, no calls: any function may change any global
    struct function *function;
    unsigned cost, cost_limit; // in expressions, for the function
    bool can_break, can_continue, can_return;
    struct variable *loop_counter; // of the innermost loop, or NULL
    struct variable *exchanged[2]; // this invocation's elements of a shared and of a buffer array
    const char *exchanged_arrays[2];
    struct variable *opaque_one; // an int that the compiler cannot fold
    unsigned collective_count;
    bool has_uninitialized_globals;
};

// Returns true with probability 1 / `count` if the program has `feature`.
bool choose_feature(struct generator *g, enum feature feature, unsigned count);

// program.c. C leaves the order of a call's arguments open, so no two of them may consume random
// numbers.
unsigned choose_below(struct generator *g, unsigned limit);
bool choose_one_in(struct generator *g, unsigned count);
void *allocate_node(struct generator *g, size_t size);
[[gnu::format(printf, 2, 3)]] const char *format_text(struct generator *g, const char *pattern,
                                                      ...);

// Makes a variable, which is not in scope until declare_variable().
struct variable *create_variable(struct generator *g, const struct type *type, bool writable);
void declare_variable(struct generator *g, struct variable *variable);

// types.c
void make_types(struct generator *g);
const struct type *choose_type(struct generator *g);
const struct type *generate_members(struct generator *g, const char *name, unsigned max_size);
bool type_contains(const struct type *composite, const struct type *element);

// expressions.c. `depth` bounds the nesting of operators.
const struct expression *generate_expression(struct generator *g, const struct type *type,
                                             int depth);
const struct expression *generate_constant(struct generator *g, const struct type *type);
const struct expression *generate_side_effect(struct generator *g, int depth);
const struct expression *generate_trace_value(struct generator *g,
                                              struct variable *variable); // a uint
uint32_t generate_scalar(struct generator *g, enum scalar scalar);
const struct expression *make_literal(struct generator *g, enum scalar scalar, uint32_t value);
const struct expression *make_reference(struct generator *g, struct variable *variable);
const struct expression *make_operation(struct generator *g, const char *pattern,
                                        const struct type *type, const struct expression *a,
                                        const struct expression *b);
const struct expression *make_logical(struct generator *g, bool is_or, const struct expression *a,
                                      const struct expression *b);
const struct expression *make_sequence(struct generator *g, const struct expression *a,
                                       const struct expression *b);
const struct expression *make_assignment(struct generator *g, const struct expression *target,
                                         const struct expression *value);
const struct expression *make_increment(struct generator *g, const struct expression *target,
                                        bool up, bool postfix);

const struct expression *make_conditional(struct generator *g, const struct expression *condition,
                                          const struct expression *a, const struct expression *b);
struct expression *make_node(struct generator *g, enum expression_kind kind,
                             const struct type *type, const char *text, const struct expression *a,
                             const struct expression *b);
const struct expression *generate_read_of(struct generator *g, struct variable *variable);
// Returns a chain of accesses from `base` to one of its scalars. Indices are dynamic if `depth` >
// 0.
const struct expression *generate_scalar_access(struct generator *g, const struct expression *base,
                                                int depth);
const struct expression *generate_write_to(struct generator *g, struct variable *variable);
// Returns NULL if no call is possible. `type` and `argument` may be NULL. Otherwise the callee
// returns `type`, and receives `argument` for each `in` parameter of its type.
const struct expression *generate_call_with(struct generator *g, const struct type *type,
                                            struct variable *argument, int depth);

// statements.c. `nesting` bounds the depth of blocks.
struct statement *make_statement(struct generator *g, enum statement_kind kind,
                                 const struct expression *expression);
struct statement *make_declaration(struct generator *g, const char *qualifier,
                                   struct variable *variable, const struct expression *value);
struct statement *make_initialization(struct generator *g, struct variable *variable,
                                      const struct expression *value);
// Adds `list` at `tail`, and returns the new tail.
struct statement **append_statements(struct statement **tail, struct statement *list);
const struct expression *generate_value(struct generator *g, const struct type *type);
const struct expression *generate_condition(struct generator *g);
struct statement *generate_jump(struct generator *g);
struct statement *generate_switch(struct generator *g, int nesting);
struct statement *generate_block(struct generator *g, int nesting, unsigned length);
// Unlike generate_block(), leaves its declarations in scope.
struct statement *generate_statements(struct generator *g, int nesting, unsigned length);
void make_function(struct generator *g, struct function *function, bool is_entry,
                   struct statement *prologue);

// loops.c
struct statement *generate_loop(struct generator *g, int nesting);
// Returns a `for` loop from 0 to `trip_count` without a body. The counter is not in scope.
struct statement *make_counted_loop(struct generator *g, const struct expression *trip_count);
// Usually replaces `*bound` with a new variable, and returns its declaration. Otherwise returns
// NULL.
struct statement *hoist_loop_bound(struct generator *g, const struct expression **bound);
const struct expression *generate_dynamic_bound(struct generator *g); // an int from 0 to 3

// patterns.c. Each returns NULL if the program lacks its feature.
struct statement *generate_single_write(struct generator *g, int nesting);
struct statement *generate_aggregate_copy(struct generator *g, int nesting);
struct statement *generate_nested_jump(struct generator *g, int nesting);

// invocations.c. The statements are valid only in uniform control flow.
struct statement *generate_communication(struct generator *g);

// interface.c
void make_interface(struct generator *g);
// Returns the statements that initialize the globals that have no initializer.
struct statement *make_globals(struct generator *g);
void add_private_global(struct generator *g);

#endif
