// Small random changes to a shader's text, of kinds that often leave it compilable.
#ifndef GLSPV_TESTS_MUTANTS_MUTATE_H
#define GLSPV_TESTS_MUTANTS_MUTATE_H

#include <stddef.h>
#include <stdint.h>

size_t random_below(uint64_t *state, size_t bound);

// Returns a changed copy of `text`, for free(). It may borrow from `donor`.
char *mutate(uint64_t *state, const char *text, const char *donor);

#endif
