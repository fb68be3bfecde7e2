// Validation of the caller's arguments, so that later passes can assume they are valid.
#ifndef GLSPV_API_OPTIONS_H
#define GLSPV_API_OPTIONS_H

#include "support/context.h"

// Both functions fail with GLSPV_ERROR_OPTIONS. `caller_options` may be NULL.
void glspv_validate_options(struct glspv_context *ctx, const struct glspv_options *caller_options);
void glspv_validate_sources(struct glspv_context *ctx, const struct glspv_source *sources,
                            size_t count);

#endif
