// The options of checks and robustness that are in effect for a compilation.
#ifndef GLSPV_SUPPORT_CHECK_OPTIONS_H
#define GLSPV_SUPPORT_CHECK_OPTIONS_H

#include "support/context.h"

// WebGL implies robustness: WebGL 1.0, "Out-of-Range Array Accesses"; WebGL 2.0, "Texel Fetches".
static inline struct glspv_check_options glspv_get_check_options(const struct glspv_context *ctx)
{
    struct glspv_check_options options;
    glspv_copy_sized_struct(&options, sizeof options, ctx->options.checks);
    if (!options.robust && ctx->gl.api >= GLSPV_GL_API_WEBGL1)
        options.robust = GLSPV_ROBUST_CLAMP;
    return options;
}

#endif
