// The constraints of Vulkan and SPIR-V on a stage's globals, checked after either parser.
#ifndef GLSPV_FRONTEND_STAGE_CONSTRAINTS_H
#define GLSPV_FRONTEND_STAGE_CONSTRAINTS_H

#include "tree/tree.h"

// Fails at the first global that would make the module invalid.
void glspv_check_stage_constraints(const struct glspv_unit *unit);

#endif
