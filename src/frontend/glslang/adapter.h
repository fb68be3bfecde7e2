// The alternative parser: glslang, whose tree is converted to glspv's.
#ifndef GLSPV_FRONTEND_GLSLANG_ADAPTER_H
#define GLSPV_FRONTEND_GLSLANG_ADAPTER_H

#include "frontend/resource_limits.h"
#include "frontend/tokens.h"
#include "tree/tree.h"

#ifdef __cplusplus
extern "C" {
#endif

// Like glspv_parse_sources(), but returns NULL after an error or if `is_whole_stage` is false. In a
// build without glslang, it reports an options error.
struct glspv_unit *glspv_parse_with_glslang(struct glspv_context *ctx,
                                            struct glspv_tokens *const *sources, size_t count,
                                            const struct glspv_resources *resources,
                                            bool is_whole_stage);

#ifdef __cplusplus
}
#endif

#endif
