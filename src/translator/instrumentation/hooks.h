// The translator's entry points into the instrumentation for --check and --robust.
// `translator->checks` is NULL unless the options enable it; then only
// glspv_begin_instrumentation() may be called.
//
// A failed check leaves a safe index and a false `guard` in the l-value. Loads, stores and built-in
// functions then execute under that guard.
#ifndef GLSPV_TRANSLATOR_INSTRUMENTATION_HOOKS_H
#define GLSPV_TRANSLATOR_INSTRUMENTATION_HOOKS_H

#include "translator/state.h"

// Module-level hooks. The second defines the helper functions, and returns the site table or NULL.
void glspv_begin_instrumentation(struct glspv_translator *translator);
const char *glspv_finish_instrumentation(struct glspv_translator *translator);

// Invocation-level hooks: at its start, at the top of each loop body, and wherever it may terminate
// or be demoted.
void glspv_instrument_entry(struct glspv_translator *translator);
void glspv_instrument_iteration(struct glspv_translator *translator, const struct glspv_node *loop);
void glspv_instrument_exit(struct glspv_translator *translator);

// Called at the declaration of a local `variable` without an initializer.
void glspv_instrument_declaration(struct glspv_translator *translator,
                                  const struct glspv_variable *variable);

// Hooks for access expressions, which return the guard of the accessed object. `*index` is made
// safe for `lvalue`, the base of `node`; `pointer` is the value of `reference`.
glspv_id glspv_instrument_index(struct glspv_translator *translator,
                                const struct glspv_lvalue *lvalue, const struct glspv_node *node,
                                glspv_id *index);
glspv_id glspv_instrument_dereference(struct glspv_translator *translator,
                                      const struct glspv_lvalue *reference, glspv_id pointer);

// Accesses under the guard of `lvalue`. `value` is checked before `store` writes it.
glspv_id glspv_instrument_load(struct glspv_translator *translator, struct glspv_lvalue lvalue);
void glspv_instrument_store(struct glspv_translator *translator, struct glspv_lvalue lvalue,
                            glspv_id value,
                            void (*store)(struct glspv_translator *, const struct glspv_lvalue *,
                                          glspv_id));

// The caller passes the guards of its opaque `arguments`, and the callee reads the guard of each
// `parameter`.
void glspv_instrument_call(struct glspv_translator *translator,
                           const struct glspv_function *function,
                           const struct glspv_lvalue *arguments);
glspv_id glspv_instrument_parameter(struct glspv_translator *translator,
                                    const struct glspv_variable *parameter);

// Hooks for operations. The first replaces glspv_translate_operation(). The second calls
// `calculate` between the checks of `operands` and of the result.
glspv_expression_handler glspv_instrument_operation;
glspv_id glspv_instrument_calculation(struct glspv_translator *translator,
                                      const struct glspv_node *node, struct glspv_operands operands,
                                      glspv_id (*calculate)(struct glspv_translator *,
                                                            const struct glspv_node *,
                                                            struct glspv_operands));

#endif
