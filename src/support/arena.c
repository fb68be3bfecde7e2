// The arena: zeroed memory that lives until the compilation ends.
#include "support/cache.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

// Chunk sizes grow geometrically, because an allocator such as glibc's returns memory to the OS
// unless its largest block is most of the heap, and the next compilation then faults each page in
// again. A chunk is zeroed incrementally, so its unused pages are never touched.
enum {
    INITIAL_CHUNK_SIZE = 120 * 1024,
    GROWTH_FACTOR = 4,
    MAX_CHUNK_SIZE = 8 << 20,
    ZEROING_STEP = 4096
};

#if defined(__SANITIZE_ADDRESS__)
enum { SHARES_CHUNKS = false }; // so that AddressSanitizer detects overruns
#else
enum { SHARES_CHUNKS = true };
#endif

struct glspv_chunk {
    struct glspv_chunk *previous;
    size_t pooled_size; // 0 for a dedicated chunk, which is not recycled
    alignas(uint64_t) char bytes[];
};

static void account_allocation(struct glspv_context *ctx, size_t size)
{
    uint64_t byte_limit = (uint64_t)ctx->limits.memory_megabytes << 20;
    if (size > SIZE_MAX / 2 || (uint64_t)ctx->arena.total_size + size > byte_limit)
        glspv_abort_compilation(ctx, GLSPV_ERROR_MEMORY);
    ctx->arena.total_size += size;
}

void glspv_reserve_memory(struct glspv_context *ctx, size_t size)
{
    account_allocation(ctx, size);
}

static char *add_chunk(struct glspv_context *ctx, struct glspv_chunk *chunk, size_t pooled_size)
{
    if (!chunk)
        glspv_abort_compilation(ctx, GLSPV_ERROR_MEMORY);
    chunk->previous = ctx->arena.chunks;
    chunk->pooled_size = pooled_size;
    ctx->arena.chunks = chunk;
    return chunk->bytes;
}

static char *alloc_dedicated_chunk(struct glspv_context *ctx, size_t size)
{
    account_allocation(ctx, size);
    return add_chunk(ctx, calloc(1, sizeof(struct glspv_chunk) + size), 0);
}

// Ensures that the current chunk has `size` free bytes. Returns false if the allocation needs a
// dedicated chunk.
static bool reserve_capacity(struct glspv_context *ctx, size_t size)
{
    struct glspv_arena *arena = &ctx->arena;
    if (!SHARES_CHUNKS || size > MAX_CHUNK_SIZE / GROWTH_FACTOR)
        return false;
    size += 2 * (size_t)ZEROING_STEP;
    if (size <= (size_t)(arena->limit - arena->end))
        return true;
    size_t chunk = arena->chunk_size ? arena->chunk_size * GROWTH_FACTOR : INITIAL_CHUNK_SIZE;
    while (chunk < size)
        chunk *= GROWTH_FACTOR;
    arena->chunk_size = chunk < MAX_CHUNK_SIZE ? chunk : MAX_CHUNK_SIZE;
    size_t pooled_size = sizeof(struct glspv_chunk) + arena->chunk_size;
    arena->next = arena->end =
        add_chunk(ctx, glspv_acquire_chunk(arena->cache, pooled_size), pooled_size);
    arena->limit = arena->end + arena->chunk_size;
    return true;
}

void *glspv_alloc_slow_path(struct glspv_context *ctx, size_t size)
{
    if (!reserve_capacity(ctx, size))
        return alloc_dedicated_chunk(ctx, size);
    size_t missing_size = size - (size_t)(ctx->arena.end - ctx->arena.next);
    size_t zeroed_size = (missing_size / ZEROING_STEP + 1) * ZEROING_STEP;
    account_allocation(ctx, zeroed_size);
    memset(ctx->arena.end, 0, zeroed_size);
    ctx->arena.end += zeroed_size;
    return glspv_alloc(ctx, size);
}

void *glspv_alloc_unzeroed(struct glspv_context *ctx, size_t size)
{
    if (!reserve_capacity(ctx, size))
        return alloc_dedicated_chunk(ctx, size);
    account_allocation(ctx, size);
    return ctx->arena.limit -= (size + 7) & ~(size_t)7;
}

void glspv_free_arena(struct glspv_arena *arena)
{
    // `arena` itself may be stored in one of its chunks.
    struct glspv_chunk *chunk = arena->chunks;
    struct glspv_cache *cache = arena->cache;
    while (chunk) {
        struct glspv_chunk *previous = chunk->previous;
        glspv_recycle_chunk(chunk->pooled_size ? cache : nullptr, chunk, chunk->pooled_size);
        chunk = previous;
    }
    glspv_release_cache(cache);
}

void *glspv_copy_bytes(struct glspv_context *ctx, const void *bytes, size_t size)
{
    void *copy = glspv_alloc(ctx, size + 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *glspv_copy_string(struct glspv_context *ctx, const char *text)
{
    return glspv_copy_bytes(ctx, text, strlen(text));
}

char *glspv_vformat_string(struct glspv_context *ctx, const char *format, va_list arguments)
{
    char stack_buffer[128];
    va_list arguments_copy;
    va_copy(arguments_copy, arguments);
    int length = vsnprintf(stack_buffer, sizeof stack_buffer, format, arguments_copy);
    va_end(arguments_copy);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    if (size <= sizeof stack_buffer)
        return glspv_copy_bytes(ctx, stack_buffer, size - 1);
    char *text = glspv_alloc(ctx, size);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *glspv_format_string(struct glspv_context *ctx, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = glspv_vformat_string(ctx, format, arguments);
    va_end(arguments);
    return text;
}

void *glspv_grow_array(struct glspv_context *ctx, void *items, uint32_t *capacity, size_t item_size)
{
    if (*capacity > UINT32_MAX / 2)
        glspv_abort_compilation(ctx, GLSPV_ERROR_MEMORY);
    uint32_t new_capacity = *capacity ? *capacity * 2 : 4;
    size_t size = glspv_compute_array_size(item_size, new_capacity);
    size_t copied_size = items ? *capacity * item_size : 0;
    // In a large array, only the part that isn't copied is zeroed.
    char *new_items =
        size < ZEROING_STEP ? glspv_alloc(ctx, size) : glspv_alloc_unzeroed(ctx, size);
    if (copied_size)
        memcpy(new_items, items, copied_size);
    if (size >= ZEROING_STEP)
        memset(new_items + copied_size, 0, size - copied_size);
    *capacity = new_capacity;
    return new_items;
}
