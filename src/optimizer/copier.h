// Copies a range of instructions into the body that is being rewritten, for inlining and unrolling.
//
// The `scratch` of each local value that the range uses must hold the id that stands for it in the
// copy. The range's phis become variables. Its exits, the jumps that leave it, set a flag, and the
// code that they skip is guarded:
//
//     if (a) return x;  f();  if (b) { if (c) return y; }  g();
//
//     if (a) { result = x; } else {
//         f();  if (b) { if (c) { result = y; exited = true; } }  if (!exited) { g(); }
//     }
//
// The usual lowering, a switch with only a default to break out of, is miscompiled by Adreno
// drivers.
#ifndef GLSPV_OPTIMIZER_COPIER_H
#define GLSPV_OPTIMIZER_COPIER_H

#include "optimizer/passes.h"

// A construct within the range, or the range itself.
struct glspv_copied_construct {
    uint32_t guard_count; // of the `if`s that are open until the end of the current block
    bool is_in_breakable, is_in_loop; // including itself, and only within the range
    bool has_exit, then_branch_exits;
};

struct glspv_copier {
    struct glspv_builder *builder;
    struct glspv_instruction *const *instructions;

    // The caller's variables, each 0 if unneeded.
    bool returns_are_exits; // otherwise, the exits are the jumps of the loop whose body is copied
    glspv_id exit_flag, break_flag, result;

    // Appends a copy of a call, or what replaces it, and returns its value. It may be null.
    glspv_id (*append_call)(void *user_data, struct glspv_instruction *call);
    void *user_data;

    glspv_id *phi_variables; // by index in `instructions`
    GLSPV_LIST(struct glspv_phi_input) phi_inputs;
    struct glspv_copied_construct current;
    GLSPV_LIST(struct glspv_copied_construct) outer;
    bool requires_guard; // before the next instruction
};

// Makes variables for the phis among the first `count` instructions. It is required if there are
// any.
void glspv_demote_phis(struct glspv_copier *copier, uint32_t count);

// Copies from the index `first` up to `end`. The range contains only whole constructs.
void glspv_copy_instructions(struct glspv_copier *copier, uint32_t first, uint32_t end);

// Stores the values that phis receive from `control`, which is not itself copied.
void glspv_copy_phi_inputs(struct glspv_copier *copier, const struct glspv_instruction *control);

// Ends the code that the exits so far skip.
void glspv_close_guards(struct glspv_copier *copier);

// Adds a boolean variable, and stores false in it.
glspv_id glspv_add_flag_variable(struct glspv_builder *builder);

// Begins an `if` whose code runs while the variable `flag` is false.
void glspv_begin_unless(struct glspv_builder *builder, glspv_id flag);

static inline glspv_id glspv_get_copied_id(const struct glspv_builder *builder, glspv_id original)
{
    const struct glspv_instruction *value = glspv_get_instruction(builder, original);
    return value->is_local ? value->scratch : original;
}

#endif
