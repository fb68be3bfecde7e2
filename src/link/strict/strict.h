// Link errors that the GL and ES specifications require, though glspv could compile the program.
// These checks do not modify the program. src/api/strict.c determines when they apply.
#ifndef GLSPV_LINK_STRICT_STRICT_H
#define GLSPV_LINK_STRICT_STRICT_H

#include "tree/program.h"

// Checks of the program as it was parsed.

// Checks that `program` has the stages that a non-separable program requires.
void glspv_check_whole_program(const struct glspv_program *program);

// Checks that each stage's inputs match the outputs of the preceding stage.
void glspv_check_varyings(const struct glspv_program *program);

// Checks that no two attributes overlap in ESSL 3.00 and later, even if they are inactive.
void glspv_check_declared_attributes(const struct glspv_program *program);

// Checks that the stages declare their uniforms and blocks consistently.
void glspv_check_uniforms(struct glspv_program *program);

// Checks after the attributes have locations and the outputs are captured, and before anything is
// added for Vulkan. `limits` ends with a NULL name.
void glspv_check_limits(struct glspv_program *program, const struct glspv_resource_limit *limits);

#endif
