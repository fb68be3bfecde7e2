// The data and control dependencies between the instructions of some functions.
//
// An instruction depends on its operands and on the construct that contains it. A construct depends
// on its markers and on the jumps that target it. A variable depends on the instructions that
// glspv_add_dependency() names, such as its stores.
#ifndef GLSPV_BUILDER_DEPENDENCIES_H
#define GLSPV_BUILDER_DEPENDENCIES_H

#include "builder/rewrite.h"

// Nodes are referred to by index, and the index 0 is none. An instruction's is in its `scratch`.
struct glspv_dependency_node {
    struct glspv_instruction *instruction;
    uint32_t construct;        // the opener of the innermost one that contains it
    uint32_t first_dependency; // an index in `edges`
    bool is_in_loop;
    bool is_marked;
};

struct glspv_dependency_edge {
    uint32_t node, next;
};

struct glspv_dependencies {
    struct glspv_builder *builder;
    GLSPV_LIST(struct glspv_dependency_node) nodes;
    GLSPV_LIST(struct glspv_dependency_edge) edges;
    GLSPV_LIST(uint32_t) worklist;
};

// Makes a node for each instruction in the bodies of `functions`, in order, from the index 1 on.
struct glspv_dependencies glspv_analyze_dependencies(struct glspv_builder *builder,
                                                     struct glspv_spirv_function *const *functions,
                                                     uint32_t function_count);

// Returns the node of an instruction, or 0 if it has none.
static inline uint32_t glspv_find_dependency_node(const struct glspv_dependencies *dependencies,
                                                  const struct glspv_instruction *instruction)
{
    uint32_t index = instruction->scratch;
    return index < dependencies->nodes.count &&
                   dependencies->nodes.items[index].instruction == instruction
               ? index
               : 0;
}

// Makes `dependent`, a variable or another local instruction, depend on the node `node`.
void glspv_add_dependency(struct glspv_dependencies *dependencies,
                          struct glspv_instruction *dependent, uint32_t node);

// Marks `node` and everything that it depends on.
void glspv_mark_dependencies(struct glspv_dependencies *dependencies, uint32_t node);

#endif
