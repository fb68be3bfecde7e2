// A cache for programs that compile many shaders. Include <glspv/glspv.h> instead.
//
// It keeps the working memory of freed results, and the tokens of files that are compiled
// repeatedly. It identifies a file by its whole content, so it needs no invalidation, and it never
// changes a result. Any number of threads may compile with one cache, and none waits for another.
#ifndef GLSPV_CACHE_H
#define GLSPV_CACHE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

struct glspv_cache;

// Returns an empty cache for `cache` in struct glspv_options. It retains at most `max_size` bytes;
// 0 selects 64 MB. Returns NULL if allocation fails, and compiling with NULL is valid.
GLSPV_API struct glspv_cache *glspv_cache_create(size_t max_size);

// Returns the number of bytes that `cache` retains; 0 for NULL.
GLSPV_API size_t glspv_cache_size(const struct glspv_cache *cache);

// No call may be compiling with `cache`. Its results stay valid. Does nothing for NULL.
GLSPV_API void glspv_cache_free(struct glspv_cache *cache);

#ifdef __cplusplus
}
#endif

#endif
