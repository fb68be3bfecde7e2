// Under --robust, the source is untrusted, and diagnostics quote the files that it includes.
#ifndef GLSPV_FRONTEND_PREPROCESSOR_CONFINEMENT_H
#define GLSPV_FRONTEND_PREPROCESSOR_CONFINEMENT_H

#include "support/context.h"

// Returns whether `path`, with all links resolved, is inside an include directory or the directory
// of the main source `source_name`.
bool glspv_is_confined_include(struct glspv_context *ctx, const char *source_name,
                               const char *path);

#endif
