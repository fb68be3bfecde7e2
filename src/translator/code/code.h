// Translation of expressions, statements and functions.
#ifndef GLSPV_TRANSLATOR_CODE_CODE_H
#define GLSPV_TRANSLATOR_CODE_CODE_H

#include "translator/state.h"

// usage.c

void glspv_analyze_unit(struct glspv_translator *translator);

// expressions.c

glspv_expression_handler glspv_translate_expression;
glspv_expression_handler glspv_translate_operator_operand;

// Translates the children of `node` from index `first`, and returns their values.
struct glspv_operands glspv_translate_operands(struct glspv_translator *translator,
                                               const struct glspv_node *node, uint32_t first);

// Returns true if `node`, an operand of `?:`, `&&` or `||`, is evaluated without a branch.
bool glspv_is_trivial_operand(const struct glspv_node *node);

// lvalues.c

struct glspv_lvalue glspv_translate_lvalue(struct glspv_translator *translator,
                                           const struct glspv_node *node);

// The same without a copy. It updates the single `*lvalue`, so that its recursion uses little
// stack.
void glspv_build_lvalue(struct glspv_translator *translator, struct glspv_lvalue *lvalue,
                        const struct glspv_node *node);

// statements.c

void glspv_translate_statement(struct glspv_translator *translator,
                               const struct glspv_node *node); // may be null

// calls.c

enum glspv_passing_mode : uint8_t { GLSPV_PASS_COPY, GLSPV_PASS_VALUE, GLSPV_PASS_OPAQUE };

enum glspv_passing_mode glspv_get_passing_mode(const struct glspv_translator *translator,
                                               const struct glspv_variable *parameter);
glspv_expression_handler glspv_translate_call;

// functions.c

// Translates the entry point and all functions that it calls, and returns the entry point.
struct glspv_spirv_function *glspv_translate_functions(struct glspv_translator *translator);

// `arguments` has the l-value of each opaque argument, and `types` the SPIR-V parameter types. The
// first function always adds a specialization, and the second reuses an equal one.
struct glspv_function_specialization *
glspv_add_specialization(struct glspv_translator *translator, const struct glspv_function *function,
                         const struct glspv_lvalue *arguments, struct glspv_operands types);
struct glspv_spirv_function *glspv_specialize_function(struct glspv_translator *translator,
                                                       const struct glspv_function *function,
                                                       const struct glspv_lvalue *arguments,
                                                       struct glspv_operands types);

// Returns the id of `function` for an instruction to call, with all parameters passed by value.
glspv_id glspv_get_callback_id(struct glspv_translator *translator,
                               const struct glspv_function *function);
void glspv_decorate_value_parameter(struct glspv_translator *translator,
                                    const struct glspv_variable *parameter, glspv_id id);
void glspv_translate_return(struct glspv_translator *translator, glspv_id value);

// mangling.c

// Members of struct parameters are left out once the name has `max_length` characters.
const char *glspv_mangle_function_name(struct glspv_context *ctx,
                                       const struct glspv_function *function, uint32_t max_length);

// linkage.c

// Adds the specialization that other modules see, unless `function` has one.
void glspv_declare_external_function(struct glspv_translator *translator,
                                     const struct glspv_function *function);
void glspv_require_mode_capabilities(struct glspv_translator *translator, glspv_id entry);
void glspv_export_functions(struct glspv_translator *translator);

#endif
