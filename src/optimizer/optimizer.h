// Optimizes the functions of a module, between their translation and glspv_finish_functions().
#ifndef GLSPV_OPTIMIZER_OPTIMIZER_H
#define GLSPV_OPTIMIZER_OPTIMIZER_H

#include "builder/builder.h"

// `entry` is the function that runs once for each invocation, or null. `pass_names` is null for the
// standard sequence, or a comma-separated list of passes to run once each.
void glspv_optimize_module(struct glspv_builder *builder, struct glspv_spirv_function *entry,
                           enum glspv_optimize goal, const char *pass_names);

#endif
