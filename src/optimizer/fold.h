// What the files of the folding pass share.
#ifndef GLSPV_OPTIMIZER_FOLD_H
#define GLSPV_OPTIMIZER_FOLD_H

#include "optimizer/passes.h"

// Value numbering. A local value's `scratch` is the number of its scope.
struct glspv_value_table {
    struct glspv_builder *builder;
    struct glspv_instruction **entries;
    uint32_t count, capacity;
    GLSPV_LIST(bool) is_scope_open; // by number
    uint32_t scope;
    struct glspv_instruction *original; // the one that is being folded, until it is appended
};

// value_numbering.c

struct glspv_value_table glspv_make_value_table(struct glspv_builder *builder,
                                                uint32_t expected_count);

static inline bool glspv_is_in_scope(const struct glspv_value_table *table, glspv_id id)
{
    const struct glspv_instruction *value = glspv_get_instruction(table->builder, id);
    return !value->is_local || table->is_scope_open.items[value->scratch];
}

// Returns an equal pure instruction that is in scope, or else appends this one.
glspv_id glspv_number_instruction(struct glspv_value_table *table,
                                  struct glspv_instruction *instruction);

// The same for a pure instruction that may not exist yet.
glspv_id glspv_number_operation(struct glspv_value_table *table, uint32_t op, glspv_id type,
                                struct glspv_operands operands);

// These return the value of a pure instruction in a simpler form, or 0.
glspv_id glspv_fold_composite(struct glspv_value_table *table,
                              const struct glspv_instruction *instruction);
glspv_id glspv_fold_identity(struct glspv_value_table *table,
                             const struct glspv_instruction *instruction);

// fold_composites.c

glspv_id glspv_fold_extract(struct glspv_value_table *table, glspv_id composite, uint32_t index);

#endif
