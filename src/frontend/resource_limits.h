// GLSL's implementation limits, such as gl_MaxDrawBuffers.
#ifndef GLSPV_FRONTEND_RESOURCE_LIMITS_H
#define GLSPV_FRONTEND_RESOURCE_LIMITS_H

#include "support/context.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GLSPV_GLSLANG_RESOURCES = 102, GLSPV_RESOURCE_COUNT = GLSPV_GLSLANG_RESOURCES + 33 };

// The first GLSPV_GLSLANG_RESOURCES are the integers of glslang's TBuiltInResource, in order.
struct glspv_resources {
    bool is_overridden[GLSPV_RESOURCE_COUNT];
    int overrides[GLSPV_RESOURCE_COUNT]; // uninitialized unless overridden
};

// Returns the index of the limit `name`, such as "MaxDrawBuffers", or GLSPV_RESOURCE_COUNT.
size_t glspv_find_resource_limit_index(const char *name);

int glspv_get_resource_value(const struct glspv_resources *resources, size_t index);

// Sets `resources` to the defaults, overridden by the options.
void glspv_load_resource_limits(struct glspv_context *ctx, struct glspv_resources *resources);

#ifdef __cplusplus
}
#endif

#endif
