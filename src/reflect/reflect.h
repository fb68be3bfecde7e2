// Builds the reflection of a program for the application, without modifying the program.
#ifndef GLSPV_REFLECT_REFLECT_H
#define GLSPV_REFLECT_REFLECT_H

#include "tree/program.h"

// `program` must have its usage, uniforms and feedback, and all its locations and bindings.
const struct glspv_reflection *glspv_reflect_program(const struct glspv_program *program);

// accesses.c, for the option `reflect_accesses`.

// Adds the uniforms and block members that `unit` accesses to `accesses`. Call it before lowering,
// which renames and moves them.
void glspv_collect_uniform_accesses(struct glspv_map *accesses, const struct glspv_unit *unit);

// Narrows the `stages` of each uniform and buffer variable of `reflection` to those that access it.
void glspv_apply_uniform_accesses(struct glspv_context *ctx, const struct glspv_map *accesses,
                                  const struct glspv_reflection *reflection);

#endif
