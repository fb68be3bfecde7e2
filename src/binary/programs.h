// Compiled programs: loading from a program binary, and joining separable programs.
#ifndef GLSPV_BINARY_PROGRAMS_H
#define GLSPV_BINARY_PROGRAMS_H

#include "support/context.h"

// Both functions set the modules (at most one per stage) and the reflection of `result`.

void glspv_read_program(struct glspv_context *ctx, struct glspv_result *result, const void *bytes,
                        size_t size, const char *key);

// The result shares memory with the programs.
void glspv_join_programs(struct glspv_context *ctx, struct glspv_result *result,
                         const struct glspv_result *const *programs, size_t count);

#endif
