// Memory layout of blocks: std140 and std430 (OpenGL 4.6, 7.6.2.2), and scalar layout.
#ifndef GLSPV_TREE_LAYOUT_H
#define GLSPV_TREE_LAYOUT_H

#include "tree/type.h"

#ifdef __cplusplus
extern "C" {
#endif

struct glspv_layout {
    enum glspv_packing packing;
    bool row_major;
    bool hlsl_offsets; // inherited from the block
};

struct glspv_extent {
    uint64_t size; // a runtime array counts as empty
    uint32_t alignment;
    uint16_t straddling_offsets; // bit N: at an offset of N modulo 16, a contained vector straddles
    uint64_t stride;             // between an array's elements, or a matrix's columns or rows
};

struct glspv_extent glspv_compute_extent(const struct glspv_type *type, struct glspv_layout layout);

// The layout inside member `index` of a struct or block that has `layout`.
struct glspv_layout glspv_get_member_layout(const struct glspv_type *type, uint32_t index,
                                            struct glspv_layout layout);

// Stores the byte offset of each member of `type` in `offsets`.
void glspv_compute_member_offsets(const struct glspv_type *type, struct glspv_layout layout,
                                  uint64_t *offsets);

// Returns whether a vector of `size` bytes at `offset` improperly straddles a 16-byte boundary
// (Vulkan, "Offset and Stride Assignment").
bool glspv_is_straddling(uint64_t offset, uint64_t size);

// Returns the number of locations that an input or output of `type` consumes. `type` must exclude
// any per-vertex dimension.
uint32_t glspv_count_locations(const struct glspv_type *type);

// Returns the number of locations that `member` consumes. The views of a `perviewNV` member share
// its locations.
uint32_t glspv_count_member_locations(const struct glspv_member *member);

// Returns the number of OpenGL uniform locations that `type` consumes; 0 for a block or an atomic
// counter.
uint32_t glspv_count_uniform_locations(const struct glspv_type *type);

// Returns the number of 32-bit numeric components in `type`.
uint64_t glspv_count_components(const struct glspv_type *type);

#ifdef __cplusplus
}
#endif

#endif
