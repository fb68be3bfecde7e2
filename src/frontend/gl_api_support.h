// The GLSL versions and extensions that a GL layer supports.
#ifndef GLSPV_FRONTEND_GL_API_SUPPORT_H
#define GLSPV_FRONTEND_GL_API_SUPPORT_H

#include "frontend/language.h"
#include "support/context.h"

// Returns true if the layer supports `extension`, which needn't be a shading language extension.
bool glspv_is_gl_extension_supported(const struct glspv_gl_options *gl, const char *extension);

// Returns an error message if the layer doesn't support `language`, or NULL.
const char *glspv_get_unsupported_version_error(struct glspv_context *ctx,
                                                const struct glspv_language *language);

// Returns the value for `supported_extensions` of `language`.
const bool *glspv_get_supported_extensions(struct glspv_context *ctx,
                                           const struct glspv_language *language);

#endif
