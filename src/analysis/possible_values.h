// The constants that a local scalar can contain, from the assignments that precede a point in the
// source. The caller must not use the set in a loop that a later assignment can repeat.
#ifndef GLSPV_ANALYSIS_POSSIBLE_VALUES_H
#define GLSPV_ANALYSIS_POSSIBLE_VALUES_H

#include "tree/tree.h"

enum { GLSPV_MAX_POSSIBLE_VALUE_COUNT = 8 };

struct glspv_possible_values {
    uint64_t bits[GLSPV_MAX_POSSIBLE_VALUE_COUNT];
    uint8_t count;
    uint8_t excluded_mask; // the indices of `bits` that the enclosing conditions exclude
    bool is_unbounded;     // a value was not a constant, or did not fit in `bits`
};

// Records the assignment of `value`, which is NULL if the value is unknown.
void glspv_add_possible_value(struct glspv_possible_values *values, const struct glspv_node *value);

// Records that the variable is not equal to `constant`. Returns whether any value remains.
bool glspv_exclude_possible_value(struct glspv_possible_values *values,
                                  const struct glspv_node *constant);

#endif
