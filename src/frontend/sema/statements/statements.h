// Semantic analysis of statements (GLSL 4.60, 6.2 to 6.4) and their attributes.
#ifndef GLSPV_FRONTEND_SEMA_STATEMENTS_STATEMENTS_H
#define GLSPV_FRONTEND_SEMA_STATEMENTS_STATEMENTS_H

#include "frontend/sema/expressions/expressions.h"

// One name in `[[...]]`.
struct glspv_attribute {
    const struct glspv_token *name;
    struct glspv_node *value; // may be NULL
};

typedef GLSPV_LIST(struct glspv_attribute) glspv_attribute_list;

// A switch whose body is being parsed.
struct glspv_switch {
    const struct glspv_node *selector;
    struct glspv_map labels;
};

// `value` is NULL for `default`.
struct glspv_node *glspv_build_case_label(struct glspv_sema *sema,
                                          const struct glspv_token *loc_token,
                                          struct glspv_switch *switch_state,
                                          struct glspv_node *value);
struct glspv_node *glspv_check_switch_selector(struct glspv_sema *sema,
                                               const struct glspv_token *loc_token,
                                               struct glspv_node *selector);

// For a switch that ends with a label.
void glspv_report_trailing_label(struct glspv_sema *sema, const struct glspv_token *loc_token);

// `break`, `continue`, `discard` and the statements that are operations.
struct glspv_node *glspv_build_jump(struct glspv_sema *sema, const struct glspv_token *token);
struct glspv_node *glspv_build_return(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                      struct glspv_node *value);

// Builds `if (a) x; else if (b) y; ... else z;` from `branches`, which are `if` nodes without an
// else branch.
struct glspv_node *glspv_build_if_chain(struct glspv_sema *sema,
                                        const struct glspv_token *loc_token,
                                        struct glspv_node **branches, uint32_t count,
                                        struct glspv_node *last);

// `statement` is an `if`, a switch or a loop; NULL for a function's attributes.
void glspv_apply_attributes(struct glspv_sema *sema, glspv_attribute_list attributes,
                            struct glspv_node *statement);

// discarded_values.c: rejects a GL block or struct of opaque objects as a statement or an operand
// of `,`. Runs after the last source.
void glspv_check_discarded_values(struct glspv_sema *sema);

#endif
