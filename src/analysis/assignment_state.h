// The data of the definite-assignment analysis: which components of each variable are assigned on
// some and on all paths to a point.
#ifndef GLSPV_ANALYSIS_ASSIGNMENT_STATE_H
#define GLSPV_ANALYSIS_ASSIGNMENT_STATE_H

#include "analysis/passes.h"

// A state has a fixed size, so that the time for a branch is bounded. The first words are for
// globals. A variable that doesn't fit is not checked.
enum { GLSPV_ASSIGNMENT_WORD_COUNT = 32, GLSPV_GLOBAL_ASSIGNMENT_WORD_COUNT = 8 };

struct glspv_assignment_state {
    bool is_reachable;
    uint64_t on_some_path[GLSPV_ASSIGNMENT_WORD_COUNT], on_all_paths[GLSPV_ASSIGNMENT_WORD_COUNT];
    struct glspv_assignment_state *next_free;
};

// A read of components that may be unassigned.
struct glspv_unassigned_read {
    struct glspv_tracked_variable *tracked;
    const struct glspv_node *node; // NULL if there is no such read
    uint64_t mask;
    bool needs_any_component; // the read is valid if any component of `mask` is assigned
    bool is_definite;         // no path assigns the components
};

// A variable that starts unassigned. It has a bit for each scalar, all in one word of a state; a
// variable of more than 64 scalars has one bit.
struct glspv_tracked_variable {
    const struct glspv_variable *variable;
    uint32_t word_index, shift, bit_count;
    uint64_t mask;
    uint32_t loop_depth;                     // at its declaration
    uint64_t guard_signature;                // of the conditions under which it was assigned
    const struct glspv_node *assigning_loop; // the outermost loop around its last assignment
    struct glspv_unassigned_read read;       // the one to report
    const struct glspv_node *read_loop;      // the loop whose assignments can justify `read`
    uint32_t read_statement_number;
};

// assignment_reports.c

// Reports `tracked->read`.
void glspv_report_unassigned_read(struct glspv_analysis *analysis,
                                  const struct glspv_tracked_variable *tracked);

// Checks an `out` parameter or a stage's output against the state at the function's exit. Unless
// `requires_all_paths` is set, an assignment on any path is enough.
void glspv_check_assigned_at_exit(struct glspv_analysis *analysis,
                                  const struct glspv_tracked_variable *tracked,
                                  const struct glspv_assignment_state *state,
                                  bool requires_all_paths);

#endif
