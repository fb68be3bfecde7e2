// An arena-allocated hash map from a pair of integers, or a string, to a pointer. A zeroed map is
// empty. It has no iterator, so that no output depends on hashes or addresses.
#ifndef GLSPV_SUPPORT_MAP_H
#define GLSPV_SUPPORT_MAP_H

#include "support/context.h"

#ifdef __cplusplus
extern "C" {
#endif

struct glspv_map {
    struct glspv_map_entry *entries;
    uint32_t count, capacity;
};

// Returns the address of the value for key (`a`, `b`), inserting NULL if the key is new. The
// address is valid until the next insertion.
void **glspv_map_get_or_insert(struct glspv_context *ctx, struct glspv_map *map, uint64_t a,
                               uint64_t b);

// Returns the value for key (`a`, `b`), or NULL.
void *glspv_map_get(const struct glspv_map *map, uint64_t a, uint64_t b);

// The equivalents for a map with string keys only. `name` must outlive the map.
void **glspv_map_get_or_insert_name(struct glspv_context *ctx, struct glspv_map *map,
                                    const char *name);
void *glspv_map_get_name(const struct glspv_map *map, const char *name);

// 64-bit FNV-1a. Hashed names in modules depend on it.
uint64_t glspv_hash_bytes(const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
