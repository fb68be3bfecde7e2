// The cached properties of a struct. Nested structs can have a million members in a few lines of
// source, so a query that recurses into members must stop at this cache.
#ifndef GLSPV_TREE_PROPERTIES_H
#define GLSPV_TREE_PROPERTIES_H

#include "tree/layout.h"

#ifdef __cplusplus
extern "C" {
#endif

// What a type or any of its nested members and elements is, as bits.
enum {
    GLSPV_CONTAINS_OPAQUE = 1 << 0,
    GLSPV_CONTAINS_DATA = 1 << 1, // a value that is not opaque
    GLSPV_CONTAINS_MATRIX = 1 << 2,
    GLSPV_CONTAINS_PRECISE_MEMBER = 1 << 3,
    GLSPV_CONTAINS_WIDE_INTEGER_VECTOR = 1 << 4, // three or four 64-bit integers
    GLSPV_CONTAINS_SAMPLER_HANDLE = 1 << 5,      // see glspv_is_handle_type()
    GLSPV_CONTAINS_IMAGE_HANDLE = 1 << 6,
    GLSPV_CONTAINS_NON_HANDLE_OPAQUE = 1 << 7,
    GLSPV_CONTAINS_HANDLE = GLSPV_CONTAINS_SAMPLER_HANDLE | GLSPV_CONTAINS_IMAGE_HANDLE,
};

struct glspv_struct_properties {
    uint32_t content_flags;
    uint32_t scalar_count, location_count, uniform_location_count, component_count;
    const uint32_t *scalar_offsets; // by member: the index of its first scalar in a constant

    // These are filled in on first use.
    const struct glspv_type *equal_type;       // the last one that glspv_is_same_type() found equal
    const struct glspv_type *equal_shape_type; // the same for the matching of varyings
    struct glspv_extent extents[GLSPV_PACKING_SCALAR + 1][2][2]; // by the fields of the layout
};

// Call it once the members of `type` are final, and again for a copy with other members. A block
// gets no cache, since later declarations and linking change its members.
void glspv_cache_struct_properties(struct glspv_context *ctx, struct glspv_type *type);

// Returns GLSPV_CONTAINS_* bits.
uint32_t glspv_get_content_flags(const struct glspv_type *type);

// Returns the count of scalars that precede member `index` of a struct.
uint32_t glspv_get_scalar_offset(const struct glspv_type *type, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
