// The storage behind struct glspv_cache: a pool of arena chunks, and tables of files by content.
//
// Only atomic operations synchronize it. A compilation has exclusive use of one file table, so the
// files need no lock, and concurrent compilations each fill their own table. When the cache is full
// or an allocation fails, the caller continues without it.
#ifndef GLSPV_SUPPORT_CACHE_H
#define GLSPV_SUPPORT_CACHE_H

#include "support/context.h"

// An arena holds a reference, since its result may be freed after the cache. Both accept NULL.
void glspv_retain_cache(struct glspv_cache *cache);
void glspv_release_cache(struct glspv_cache *cache);

// malloc() and free() through the pool of `cache`, which may be NULL. `size` is the same in both.
void *glspv_acquire_chunk(struct glspv_cache *cache, size_t size);
void glspv_recycle_chunk(struct glspv_cache *cache, void *chunk, size_t size);

// A growable array that counts against the size of the cache. Both members are in bytes.
struct glspv_cache_buffer {
    char *bytes;
    uint32_t size, capacity;
};

enum { GLSPV_CACHED_FILE_BUFFER_COUNT = 6 };

struct glspv_cached_file {
    struct glspv_cache_buffer content;
    struct glspv_cache_buffer buffers[GLSPV_CACHED_FILE_BUFFER_COUNT]; // the preprocessor's data
    // the preprocessor's copy of the file in the current compilation
    const char *text;
    const char *const *splices;
    bool has_splices;
};

// Returns the entry whose content is `text`, valid until glspv_release_file_table(). Returns NULL
// if the content has been too rare to cache, or if this compilation already has its entry.
struct glspv_cached_file *glspv_find_cached_file(struct glspv_context *ctx, const char *text,
                                                 size_t length);

// Appends `size` zero bytes to a `buffer` of an entry that `ctx` uses, and returns them. Returns
// NULL if the cache has no capacity for them.
void *glspv_extend_cache_buffer(struct glspv_context *ctx, struct glspv_cache_buffer *buffer,
                                size_t size);

// Ends the compilation's use of its entries.
void glspv_release_file_table(struct glspv_context *ctx);

#endif
