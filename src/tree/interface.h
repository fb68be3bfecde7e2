// Queries on a stage's interface variables: inputs, outputs and resources.
#ifndef GLSPV_TREE_INTERFACE_H
#define GLSPV_TREE_INTERFACE_H

#include "tree/layout.h"
#include "tree/tree.h"

// Names of the blocks that contain loose uniforms and atomic counters; the same as glslang's.
#define GLSPV_DEFAULT_BLOCK "gl_DefaultUniformBlock"
#define GLSPV_COUNTER_BLOCK "gl_AtomicCounterBlock_"

// Name prefix of a transform feedback buffer; the buffer index is appended.
#define GLSPV_FEEDBACK_BLOCK "gl_FeedbackBuffer_"
#define GLSPV_HANDLE_ARRAY "gl_BindlessDescriptors"

enum { GLSPV_COUNTER_SIZE = 4, GLSPV_MAX_FEEDBACK_BUFFER_COUNT = 16 };

// Returns the qualifier value `number`, or 0 if it is unset.
static inline uint32_t glspv_get_value_or_zero(int32_t number)
{
    return number > 0 ? (uint32_t)number : 0;
}

// Returns whether `type` is a block or an array of blocks.
bool glspv_is_block(const struct glspv_type *type);

// Returns the saturated product of the array dimensions of `type`: 1 for a non-array, 0 for a
// runtime array.
uint32_t glspv_get_array_element_count(const struct glspv_type *type);

// Returns the type of the input or output `variable` without its per-vertex dimension.
const struct glspv_type *glspv_get_io_type(enum glspv_stage stage,
                                           const struct glspv_variable *variable);

// Returns the byte offset of each member of the struct or block `type`.
const uint64_t *glspv_get_member_offsets(struct glspv_context *ctx, const struct glspv_type *type,
                                         struct glspv_layout layout);

// Returns whether `variable` is a built-in variable or a built-in block.
bool glspv_is_builtin(const struct glspv_variable *variable);

// Returns whether `variable` is an OpenGL built-in input or output, such as gl_TexCoord, that
// src/gl has converted to a user variable.
bool glspv_is_legacy_builtin(const struct glspv_variable *variable);

// Returns whether Vulkan binds `variable` through a descriptor.
bool glspv_is_descriptor(const struct glspv_variable *variable);

// `variable` must satisfy glspv_is_descriptor().
enum glspv_descriptor_type glspv_get_descriptor_type(const struct glspv_variable *variable);

#endif
