// Finishes the functions, and marks the instructions that the module needs: the roots, the side
// effects of live functions, and all that those refer to.
//
// Nearly every operand has a lower id than its user, so one pass over the ids in descending order
// visits each instruction after its users. The other operands go through a worklist.
#include "builder/internal.h"

struct sweep {
    struct glspv_builder *builder;
    glspv_id cursor; // the pass has visited the live instructions above this id
    glspv_instruction_list worklist;
};

// A copy for registers, since the compiler assumes that marking may change any other memory.
struct sweep_position {
    struct glspv_instruction *const *instructions;
    glspv_id cursor;
};

static void enqueue_instruction(struct sweep *sweep, struct glspv_instruction *instruction)
{
    if (instruction->is_live)
        return;
    instruction->is_live = true;
    GLSPV_PUSH(sweep->builder->ctx, sweep->worklist, instruction);
}

static void finish_function(struct sweep *sweep, struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = sweep->builder;
    for (uint32_t i = 0; i < function->parameters.count; i++)
        function->parameters.items[i]->is_live = true;
    if (!function->body.count)
        return;
    glspv_expand_converting_loads(builder, function);
    glspv_lower_to_blocks(builder, function);
    for (uint32_t i = 0, count = function->body.count; i < count; i++) {
        struct glspv_instruction *instruction = function->body.items[i];
        instruction->is_live = instruction->behavior >= GLSPV_BEHAVIOR_EFFECT;
        if (instruction->op == SpvOpFunctionCall)
            enqueue_instruction(sweep, glspv_get_instruction(builder, instruction->operands[0]));
    }
}

static void finish_live_functions(struct sweep *sweep)
{
    const struct glspv_builder *builder = sweep->builder;
    for (uint32_t i = 0; i < builder->functions.count; i++)
        if (builder->functions.items[i]->is_root)
            enqueue_instruction(sweep, builder->functions.items[i]->definition);
    while (sweep->worklist.count) {
        uint32_t index = sweep->worklist.items[--sweep->worklist.count]->function_index;
        finish_function(sweep, builder->functions.items[index]);
    }
}

// The slow path of mark_operand().
static void resolve_and_mark(struct sweep *sweep, glspv_id *id)
{
    struct glspv_instruction *operand = glspv_get_instruction(sweep->builder, *id);
    if (operand->replacement) {
        *id = operand->replacement = glspv_resolve_id(sweep->builder, operand->replacement);
        operand = glspv_get_instruction(sweep->builder, *id);
    }
    if (*id > sweep->cursor)
        enqueue_instruction(sweep, operand);
    operand->is_live = true;
}

// `mask` is 0 if `*word` is not an id, and has all bits set otherwise.
static GLSPV_INLINE void mark_operand(struct sweep *sweep, struct sweep_position position,
                                      uint32_t *word, uint32_t mask)
{
    glspv_id id = *word & mask;
    struct glspv_instruction *operand = position.instructions[id];
    if (id > position.cursor || operand->replacement)
        resolve_and_mark(sweep, word);
    else
        operand->is_live = true;
}

static GLSPV_INLINE void mark_operands(struct sweep *sweep, struct glspv_instruction *instruction)
{
    if (glspv_has_constant_rules(instruction->op) && instruction->is_local)
        glspv_legalize_constant_operands(sweep->builder, instruction);
    struct sweep_position position = {sweep->builder->instructions.items, sweep->cursor};
    mark_operand(sweep, position, &instruction->type, UINT32_MAX);
    uint32_t count = instruction->operand_count;
    if (count > GLSPV_INLINE_MASK_BITS) {
        for (uint32_t i = 0; i < count; i++)
            if (!glspv_is_literal(instruction, i))
                resolve_and_mark(sweep, &instruction->operands[i]);
        return;
    }
    uint32_t id_bits = ~instruction->literal_mask & ((1U << count) - 1);
    uint32_t *pair = instruction->operands;
    do {
        mark_operand(sweep, position, pair, 0 - (id_bits & 1));
        mark_operand(sweep, position, pair + 1, 0 - (id_bits >> 1 & 1));
        pair += 2;
    } while (id_bits >>= 2);
}

void glspv_finish_functions(struct glspv_builder *builder)
{
    assert(!builder->current.function);
    struct glspv_emit_state state = builder->state;
    builder->emit_position = nullptr;
    struct sweep sweep = {.builder = builder};
    finish_live_functions(&sweep);
    for (uint32_t i = 0; i < builder->roots.count; i++)
        glspv_get_instruction(builder, builder->roots.items[i])->is_live = true;
    for (sweep.cursor = builder->instructions.count - 1; sweep.cursor; sweep.cursor--) {
        struct glspv_instruction *instruction = glspv_get_instruction(builder, sweep.cursor);
        if (!instruction->is_live)
            continue;
        for (;; instruction = sweep.worklist.items[--sweep.worklist.count]) {
            mark_operands(&sweep, instruction);
            if (!sweep.worklist.count)
                break;
        }
    }
    builder->state = state;
    glspv_require_numeric_types(builder);
}
