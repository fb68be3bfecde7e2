// The option `combine_samplers`.
#ifndef GLSPV_FRONTEND_COMBINE_SAMPLERS_H
#define GLSPV_FRONTEND_COMBINE_SAMPLERS_H

#include "tree/tree.h"

void glspv_combine_samplers(struct glspv_unit *unit);

#endif
