// The preprocessor: from a source to its tokens. Its errors are fatal.
#ifndef GLSPV_FRONTEND_PREPROCESSOR_PREPROCESSOR_H
#define GLSPV_FRONTEND_PREPROCESSOR_PREPROCESSOR_H

#include "frontend/tokens.h"

#ifdef __cplusplus
extern "C" {
#endif

// Adds the files that it reads to the context's list. `stage` becomes the stage of the tokens'
// language, unless `source` has no stage and contains `#pragma shader_stage`.
struct glspv_tokens *glspv_tokenize_source(struct glspv_context *ctx,
                                           const struct glspv_source *source,
                                           enum glspv_stage stage);

// The tokens as text, laid out as `glslc -E` does.
const char *glspv_print_tokens(const struct glspv_tokens *tokens, size_t *length);

#ifdef __cplusplus
}
#endif

#endif
