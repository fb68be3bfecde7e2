// Loads the component module: a second build of the library, which also has glslang and
// SPIRV-Tools. A call that needs either runs entirely in the module, because the tree compares the
// addresses of constant types, which differ between the two copies.
//
// Each binary links one of components.c, components_linked.c and components_missing.c.
#ifndef GLSPV_SUPPORT_COMPONENTS_H
#define GLSPV_SUPPORT_COMPONENTS_H

#include "support/context.h"

struct glspv_job;
typedef struct glspv_result *glspv_job_runner(const struct glspv_job *job);

// Returns the module's entry point, or nullptr if this binary has the components itself. Fails with
// GLSPV_ERROR_OPTIONS if the module cannot be loaded.
glspv_job_runner *glspv_load_components(struct glspv_context *ctx);

// Defined in src/api. Returns nullptr if memory runs out.
glspv_job_runner glspv_run_job;

#endif
