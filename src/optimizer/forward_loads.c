// Load forwarding and dead store elimination. A load gets the value that was last loaded from or
// stored to its pointer, and a store that is overwritten before anything can read it is removed.
#include "optimizer/passes.h"

// Each access is compared with at most this many earlier ones, so that the pass stays linear.
enum { MAX_KNOWN_VALUES = 16 };

struct known_value {
    glspv_id pointer, value;
    uint32_t depth;                  // of the constructs around the access
    struct glspv_instruction *store; // of the value, until something may have read it
};

struct forwarder {
    const struct glspv_optimizer *optimizer;
    struct known_value known[MAX_KNOWN_VALUES]; // the latest is last
    uint32_t known_count;
    bool has_forwarded;
};

static void remember_value(struct forwarder *forwarder, glspv_id pointer, glspv_id value,
                           struct glspv_instruction *store)
{
    if (forwarder->known_count == MAX_KNOWN_VALUES)
        memmove(forwarder->known, forwarder->known + 1,
                --forwarder->known_count * sizeof *forwarder->known);
    forwarder->known[forwarder->known_count++] = (struct known_value){
        pointer, value, forwarder->optimizer->builder->current.conditionals.count, store};
}

static void keep_pending_stores(struct forwarder *forwarder)
{
    for (uint32_t i = 0; i < forwarder->known_count; i++)
        forwarder->known[i].store = nullptr;
}

// Returns the value that replaces the load, or 0.
static glspv_id forward_load(struct forwarder *forwarder, const struct glspv_instruction *load)
{
    const struct glspv_builder *builder = forwarder->optimizer->builder;
    glspv_id pointer = load->operands[0];
    for (uint32_t i = 0; i < forwarder->known_count; i++)
        if (forwarder->known[i].pointer == pointer &&
            glspv_get_type_id(builder, forwarder->known[i].value) == load->type)
            return forwarder->known[i].value;
    for (uint32_t i = 0; i < forwarder->known_count; i++)
        if (forwarder->known[i].store &&
            glspv_may_alias(builder, forwarder->known[i].pointer, pointer))
            forwarder->known[i].store = nullptr;
    remember_value(forwarder, pointer, load->id, nullptr);
    return 0;
}

// The store has been appended already, so it becomes an unused instruction.
static void remove_store(struct glspv_instruction *store)
{
    store->op = SpvOpNop;
    store->behavior = GLSPV_BEHAVIOR_ORDERED;
    store->operand_count = 0;
}

static void remove_overwritten_stores(struct forwarder *forwarder, glspv_id pointer)
{
    for (uint32_t i = 0; i < forwarder->known_count; i++) {
        struct known_value *known = &forwarder->known[i];
        if (known->store &&
            (known->pointer == pointer ||
             glspv_get_base_pointer(forwarder->optimizer->builder, known->pointer)->id == pointer))
            remove_store(known->store);
    }
}

static void forget_modified_values(struct forwarder *forwarder,
                                   const struct glspv_instruction *effect)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < forwarder->known_count; i++)
        if (!glspv_may_modify(forwarder->optimizer, effect, forwarder->known[i].pointer))
            forwarder->known[count++] = forwarder->known[i];
    forwarder->known_count = count;
}

// A value that is known before an `if` or a `switch` stays known after it, unless any branch
// modifies it. Nothing is known at a loop's start, which its end branches to.
static void pass_control(struct forwarder *forwarder, const struct glspv_instruction *control)
{
    keep_pending_stores(forwarder);
    if (control->op == GLSPV_IR_LOOP)
        forwarder->known_count = 0;
    if (!glspv_is_marker(control) || glspv_opens_construct(control))
        return;
    uint32_t depth = forwarder->optimizer->builder->current.conditionals.count;
    while (forwarder->known_count && forwarder->known[forwarder->known_count - 1].depth >= depth)
        forwarder->known_count--;
}

// Returns the value that replaces the instruction, or 0.
static glspv_id forward_instruction(struct forwarder *forwarder,
                                    struct glspv_instruction *instruction)
{
    const struct glspv_builder *builder = forwarder->optimizer->builder;
    if (instruction->behavior == GLSPV_BEHAVIOR_CONTROL) {
        pass_control(forwarder, instruction);
        return 0;
    }
    bool is_tracked = glspv_is_load_or_store(instruction) && !instruction->is_coherent &&
                      glspv_is_tracked_memory(builder, instruction->operands[0]);
    if (!is_tracked)
        keep_pending_stores(forwarder);
    else if (instruction->op == SpvOpLoad)
        return forward_load(forwarder, instruction);
    else
        remove_overwritten_stores(forwarder, instruction->operands[0]);
    if (instruction->behavior == GLSPV_BEHAVIOR_EFFECT)
        forget_modified_values(forwarder, instruction);
    if (is_tracked)
        remember_value(forwarder, instruction->operands[0], instruction->operands[1], instruction);
    return 0;
}

// Removing a store enables no other pass but the last ones, so it doesn't count as a change.
bool glspv_forward_loads(struct glspv_optimizer *optimizer, struct glspv_spirv_function *function)
{
    struct glspv_builder *builder = optimizer->builder;
    glspv_summarize_functions(optimizer);
    struct forwarder forwarder = {.optimizer = optimizer};
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        if (forwarder.has_forwarded)
            glspv_resolve_operands(builder, instruction);
        if (instruction->behavior != GLSPV_BEHAVIOR_PURE)
            instruction->replacement = forward_instruction(&forwarder, instruction);
        if (instruction->replacement)
            forwarder.has_forwarded = true;
        else
            glspv_append_instruction(builder, instruction);
    }
    glspv_end_rewrite(builder);
    return forwarder.has_forwarded;
}
