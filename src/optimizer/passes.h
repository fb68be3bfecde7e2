// The passes, and the analyses that they share. A pass returns true if it changed anything.
#ifndef GLSPV_OPTIMIZER_PASSES_H
#define GLSPV_OPTIMIZER_PASSES_H

#include "builder/rewrite.h"

// The effects of a call, including those of the functions that the callee calls.
struct glspv_function_summary {
    bool has_effect;        // other than on its parameters; or it may wait for another invocation
    bool writes_parameters; // any of them
    bool *writes_parameter; // by index
};

struct glspv_optimizer {
    struct glspv_builder *builder;
    struct glspv_context *ctx;
    struct glspv_spirv_function *entry;
    bool prefers_size;
    GLSPV_LIST(struct glspv_spirv_function *) functions; // those in use, callers before callees
    struct glspv_function_summary *summaries;            // by function index
    uint32_t unrolled_size;                              // in instructions, so far
    uint64_t phi_operand_count;                          // so far
};

typedef bool glspv_module_pass(struct glspv_optimizer *optimizer);
typedef bool glspv_function_pass(struct glspv_optimizer *optimizer,
                                 struct glspv_spirv_function *function);

glspv_module_pass glspv_inline_functions;
glspv_module_pass glspv_localize_globals;
glspv_function_pass glspv_propagate_copies;
glspv_function_pass glspv_split_aggregates;
glspv_function_pass glspv_promote_variables;
glspv_function_pass glspv_fold_function;
glspv_function_pass glspv_unroll_loops;
glspv_function_pass glspv_forward_loads;
glspv_module_pass glspv_remove_dead_code;
glspv_function_pass glspv_simplify_control_flow;
glspv_function_pass glspv_copy_invariant_booleans;

// call_graph.c

// Fills in `functions`, from each function's `callees`.
void glspv_sort_functions(struct glspv_optimizer *optimizer);

// Fills in `summaries`. No pass gives a function an effect that it lacked, so they stay valid.
void glspv_summarize_functions(struct glspv_optimizer *optimizer);

static inline const struct glspv_function_summary *
glspv_get_call_summary(const struct glspv_optimizer *optimizer,
                       const struct glspv_instruction *call)
{
    return &optimizer
                ->summaries[glspv_get_callee(optimizer->builder, call)->definition->function_index];
}

// alias.c

// Returns true if the functions below know every way in which this invocation can reach the memory.
bool glspv_is_tracked_memory(const struct glspv_builder *builder, glspv_id pointer);

// Returns true if the two pointers may refer to overlapping memory.
bool glspv_may_alias(const struct glspv_builder *builder, glspv_id first, glspv_id second);

// Returns true if the value at `pointer` may be different after `instruction`.
bool glspv_may_modify(const struct glspv_optimizer *optimizer,
                      const struct glspv_instruction *instruction, glspv_id pointer);

// variable_usage.c

struct glspv_variable_usage {
    uint32_t store_count;
    uint32_t whole_access_count; // loads and stores without an access chain
    // If the first access is a store of the whole variable, and the others are within that store's
    // scope, `is_scoped` is true and `scope_depth` is the store's nesting depth. Otherwise it is 0.
    uint32_t scope_depth, scope_number;
    bool is_accessed, is_scoped;
    bool escapes;   // it has a use other than loads, stores and read-only arguments
    bool is_passed; // as a read-only argument
    bool has_partial_access, has_partial_store;
    bool has_dynamic_first_index;
    bool has_dynamic_index; // other than for the vector component that a load reads
};

// Returns the usage of each of the function's variables, and sets their `scratch` to their index.
struct glspv_variable_usage *glspv_analyze_variables(struct glspv_optimizer *optimizer,
                                                     const struct glspv_spirv_function *function);

// Returns true if the opcode of any variable's type is between `first_op` and `last_op`.
bool glspv_has_variable_of(const struct glspv_builder *builder,
                           const struct glspv_spirv_function *function, uint32_t first_op,
                           uint32_t last_op);

// Returns the local variable that `pointer` is, or is one access chain away from; or else null.
static inline struct glspv_instruction *
glspv_find_local_variable(const struct glspv_builder *builder, glspv_id pointer)
{
    struct glspv_instruction *base = glspv_get_instruction(builder, pointer);
    if (base->op == SpvOpAccessChain)
        base = glspv_get_instruction(builder, base->operands[0]);
    return base->op == SpvOpVariable && base->is_local ? base : nullptr;
}

static inline bool glspv_is_load_or_store(const struct glspv_instruction *instruction)
{
    return instruction->op == SpvOpLoad || instruction->op == SpvOpStore;
}

// Returns the initializer of an OpVariable, or 0.
static inline glspv_id glspv_get_variable_initializer(const struct glspv_instruction *variable)
{
    return variable->operand_count > 1 ? variable->operands[1] : 0;
}

#endif
