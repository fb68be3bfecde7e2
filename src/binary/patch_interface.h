// Patches the compiled module of a separable program to match the adjacent stages of a pipeline.
#ifndef GLSPV_BINARY_PATCH_INTERFACE_H
#define GLSPV_BINARY_PATCH_INTERFACE_H

#include "support/context.h"

// An input and its matching output; `output` is NULL if the input is unmatched.
struct glspv_connection {
    const struct glspv_resource *input, *output;
};

struct glspv_interface_patch {
    const struct glspv_connection *connections;
    size_t connection_count;
    bool has_next_stage; // another pre-rasterization stage follows
};

enum { GLSPV_SMALL_FLOAT16 = 1 << 0, GLSPV_SMALL_INT16 = 1 << 1 };

// Replaces `module->words` with a patched copy; the original words are not modified. Returns the
// GLSPV_SMALL_* bits of the types whose arithmetic capability was added.
uint32_t glspv_patch_module_interface(struct glspv_context *ctx, struct glspv_module *module,
                                      const struct glspv_interface_patch *interface_patch);

#endif
