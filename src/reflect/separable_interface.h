// The external interface varyings of a separable program.
#ifndef GLSPV_REFLECT_SEPARABLE_INTERFACE_H
#define GLSPV_REFLECT_SEPARABLE_INTERFACE_H

#include "tree/program.h"

void glspv_reflect_separable_interface(struct glspv_reflection *result,
                                       const struct glspv_program *program);

#endif
