// Finds the pure instruction, if any, that has already computed a value and is still in scope.
#include "optimizer/fold.h"

struct glspv_value_table glspv_make_value_table(struct glspv_builder *builder,
                                                uint32_t expected_count)
{
    struct glspv_value_table table = {.builder = builder, .capacity = 16};
    while (table.capacity < expected_count + expected_count / 2)
        table.capacity *= 2;
    table.entries = GLSPV_NEW(builder->ctx, struct glspv_instruction *, table.capacity);
    GLSPV_PUSH(builder->ctx, table.is_scope_open, true);
    return table;
}

static bool are_equal(const struct glspv_instruction *first, const struct glspv_instruction *second)
{
    if (first->op != second->op || first->type != second->type ||
        first->operand_count != second->operand_count || first->decorations != second->decorations)
        return false;
    for (uint32_t i = 0; i < first->operand_count; i++)
        if (first->operands[i] != second->operands[i])
            return false;
    return true;
}

static struct glspv_instruction **find_entry(const struct glspv_value_table *table,
                                             const struct glspv_instruction *instruction)
{
    constexpr uint32_t multiplier = 0x9e3779b1;
    uint32_t hash = (instruction->op + (instruction->type << 8)) * multiplier;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        hash = (hash ^ hash >> 15 ^ instruction->operands[i]) * multiplier;
    for (hash ^= hash >> 15;; hash++) {
        struct glspv_instruction **entry = &table->entries[hash & (table->capacity - 1)];
        if (!*entry || are_equal(*entry, instruction))
            return entry;
    }
}

static void grow_table(struct glspv_value_table *table)
{
    struct glspv_instruction *const *old_entries = table->entries;
    uint32_t old_capacity = table->capacity;
    table->capacity *= 4;
    table->entries = GLSPV_NEW(table->builder->ctx, struct glspv_instruction *, table->capacity);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old_entries[i])
            *find_entry(table, old_entries[i]) = old_entries[i];
}

glspv_id glspv_number_instruction(struct glspv_value_table *table,
                                  struct glspv_instruction *instruction)
{
    struct glspv_instruction **entry = find_entry(table, instruction);
    if (*entry && table->is_scope_open.items[(*entry)->scratch])
        return (*entry)->id;
    table->count += !*entry;
    *entry = instruction;
    if (table->count > table->capacity - table->capacity / 4)
        grow_table(table);
    instruction->scratch = table->scope;
    glspv_append_instruction(table->builder, instruction);
    return instruction->id;
}

static bool is_same_operation(const struct glspv_instruction *instruction, uint32_t op,
                              glspv_id type, struct glspv_operands operands)
{
    if (instruction->op != op || instruction->type != type ||
        instruction->operand_count != operands.count)
        return false;
    for (uint32_t i = 0; i < operands.count; i++)
        if (instruction->operands[i] != (uint32_t)operands.items[i])
            return false;
    return true;
}

glspv_id glspv_number_operation(struct glspv_value_table *table, uint32_t op, glspv_id type,
                                struct glspv_operands operands)
{
    struct glspv_instruction *instruction = table->original;
    if (!is_same_operation(instruction, op, type, operands)) {
        glspv_inherit_state(table->builder, table->original);
        instruction = glspv_create_local(table->builder, GLSPV_BEHAVIOR_PURE, op, type, operands);
    }
    return glspv_number_instruction(table, instruction);
}
