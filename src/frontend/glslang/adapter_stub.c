// Stub of the adapter for a build without glslang.
#include "frontend/glslang/adapter.h"

struct glspv_unit *glspv_parse_with_glslang(struct glspv_context *ctx,
                                            struct glspv_tokens *const *sources, size_t count,
                                            const struct glspv_resources *resources,
                                            bool is_whole_stage)
{
    (void)sources, (void)count, (void)resources, (void)is_whole_stage;
    glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS,
                           "this build of glspv has no glslang parser; it needs glslang 12 or 13 "
                           "installed when it is built");
}
