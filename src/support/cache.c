#include "support/cache.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    DEFAULT_MAX_SIZE = 64 << 20,
    MAX_CONCURRENCY = 64, // further concurrent compilations run without the cache
    SIZE_CLASS_COUNT = 8,
    SET_COUNT = 256,
    SET_SIZE = 4,
    MIN_FILE_LENGTH = 256,
    // Recording a file costs about as much as three replays save, so a file that is compiled only a
    // few times is never recorded.
    ADMISSION_USE_COUNT = 4,
};

// Chunks and files each have half of the cache's size, so that neither displaces the other.
struct quota {
    atomic_size_t size;
    size_t max_size;
};

struct pooled_chunk {
    size_t size;
};

struct file_slot {
    uint32_t hash, use_count;
    uint64_t last_use; // a value of the table's `generation`
    struct glspv_cached_file *file;
};

// A set-associative table with LRU replacement.
struct glspv_file_table {
    struct glspv_cache *cache;
    atomic_bool *is_in_use;
    uint64_t generation; // the number of compilations that have used the table
    struct file_slot slots[SET_COUNT * SET_SIZE];
};

struct glspv_cache {
    atomic_size_t reference_count;
    atomic_bool is_closed; // glspv_cache_free() was called
    struct quota chunk_quota, file_quota;
    atomic_bool is_table_in_use[MAX_CONCURRENCY];
    struct glspv_file_table *tables[MAX_CONCURRENCY];
    _Atomic(struct pooled_chunk *) chunks[SIZE_CLASS_COUNT][MAX_CONCURRENCY];
};

static bool reserve_quota(struct quota *quota, size_t size)
{
    size_t used_size = quota->size;
    while (size <= quota->max_size - used_size)
        if (atomic_compare_exchange_weak(&quota->size, &used_size, used_size + size))
            return true;
    return false;
}

// The chunk pool.

static size_t get_size_class(size_t size)
{
    size_t size_class = 0;
    for (size >>= 16; size > 1; size >>= 1)
        size_class++;
    return size_class % SIZE_CLASS_COUNT;
}

static struct pooled_chunk *remove_chunk(struct glspv_cache *cache, size_t size_class)
{
    for (size_t i = 0; i < MAX_CONCURRENCY; i++) {
        _Atomic(struct pooled_chunk *) *slot = &cache->chunks[size_class][i];
        struct pooled_chunk *chunk = *slot ? atomic_exchange(slot, nullptr) : nullptr;
        if (chunk) {
            cache->chunk_quota.size -= chunk->size;
            return chunk;
        }
    }
    return nullptr;
}

void *glspv_acquire_chunk(struct glspv_cache *cache, size_t size)
{
    struct pooled_chunk *chunk = cache ? remove_chunk(cache, get_size_class(size)) : nullptr;
    if (chunk && chunk->size == size)
        return chunk;
    free(chunk);
    return malloc(size);
}

void glspv_recycle_chunk(struct glspv_cache *cache, void *chunk, size_t size)
{
    if (cache && !cache->is_closed && reserve_quota(&cache->chunk_quota, size)) {
        _Atomic(struct pooled_chunk *) *slots = cache->chunks[get_size_class(size)];
        *(struct pooled_chunk *)chunk = (struct pooled_chunk){size};
        for (size_t i = 0; i < MAX_CONCURRENCY; i++) {
            struct pooled_chunk *expected = nullptr;
            if (atomic_compare_exchange_strong(&slots[i], &expected, chunk))
                return;
        }
        cache->chunk_quota.size -= size;
    }
    free(chunk);
}

static void free_chunks(struct glspv_cache *cache)
{
    for (size_t size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++)
        for (struct pooled_chunk *chunk; (chunk = remove_chunk(cache, size_class));)
            free(chunk);
}

// The file tables.

static void clear_slot(struct glspv_file_table *table, struct file_slot *slot)
{
    struct glspv_cached_file *file = slot->file;
    *slot = (struct file_slot){};
    if (!file)
        return;
    size_t size = sizeof *file + file->content.capacity;
    for (size_t i = 0; i < GLSPV_COUNT(file->buffers); i++) {
        size += file->buffers[i].capacity;
        free(file->buffers[i].bytes);
    }
    free(file->content.bytes);
    free(file);
    table->cache->file_quota.size -= size;
}

// Returns false if the current compilation uses all files of `table`.
static bool evict_file(struct glspv_file_table *table)
{
    struct file_slot *oldest = nullptr;
    for (struct file_slot *slot = table->slots; slot < table->slots + GLSPV_COUNT(table->slots);
         slot++)
        if (slot->file && slot->last_use < (oldest ? oldest->last_use : table->generation))
            oldest = slot;
    if (oldest)
        clear_slot(table, oldest);
    return oldest != nullptr;
}

// As realloc(), within the quota. `new_size` exceeds `old_size`.
static void *grow_allocation(struct glspv_file_table *table, void *memory, size_t old_size,
                             size_t new_size)
{
    struct quota *quota = &table->cache->file_quota;
    while (!reserve_quota(quota, new_size - old_size))
        if (new_size > quota->max_size || !evict_file(table))
            return nullptr;
    void *resized = realloc(memory, new_size);
    if (!resized)
        quota->size -= new_size - old_size;
    return resized;
}

void *glspv_extend_cache_buffer(struct glspv_context *ctx, struct glspv_cache_buffer *buffer,
                                size_t size)
{
    if (size > INT32_MAX - buffer->size)
        return nullptr;
    if (size > buffer->capacity - buffer->size) {
        size_t capacity = buffer->size + size + buffer->size / 2 + 256;
        char *bytes = grow_allocation(ctx->file_table, buffer->bytes, buffer->capacity, capacity);
        if (!bytes)
            return nullptr;
        buffer->bytes = bytes;
        buffer->capacity = (uint32_t)capacity;
    }
    buffer->size += (uint32_t)size;
    return memset(buffer->bytes + buffer->size - size, 0, size);
}

static struct glspv_file_table *create_table(struct glspv_cache *cache, atomic_bool *is_in_use)
{
    if (!reserve_quota(&cache->file_quota, sizeof(struct glspv_file_table)))
        return nullptr;
    struct glspv_file_table *table = calloc(1, sizeof *table);
    if (!table) {
        cache->file_quota.size -= sizeof *table;
        return nullptr;
    }
    table->cache = cache;
    table->is_in_use = is_in_use;
    return table;
}

static struct glspv_file_table *acquire_table(struct glspv_cache *cache)
{
    for (size_t i = 0; i < MAX_CONCURRENCY; i++) {
        atomic_bool *is_in_use = &cache->is_table_in_use[i];
        if (*is_in_use || atomic_exchange(is_in_use, true))
            continue;
        struct glspv_file_table *table = cache->tables[i];
        if (!table)
            table = cache->tables[i] = create_table(cache, is_in_use);
        if (table)
            table->generation++;
        else
            *is_in_use = false;
        return table;
    }
    return nullptr;
}

void glspv_release_file_table(struct glspv_context *ctx)
{
    if (ctx->file_table)
        *ctx->file_table->is_in_use = false;
    ctx->file_table = nullptr;
}

// Ignores up to 15 final bytes: a collision only makes the comparison of the contents fail.
static uint32_t hash_content(const char *text, size_t length)
{
    constexpr uint64_t multiplier = 0x9e3779b97f4a7c15;
    uint64_t hash = length;
    for (size_t offset = 0; offset + 16 <= length; offset += 16) {
        uint64_t halves[2];
        memcpy(halves, text + offset, sizeof halves);
        hash = ((hash << 29 | hash >> 35) ^ halves[0]) * multiplier + halves[1];
    }
    return (uint32_t)((hash ^ hash >> 32) * multiplier >> 32);
}

// Returns the slot that has `hash`, or else the least recently used slot of its set.
static struct file_slot *find_slot(struct glspv_file_table *table, uint32_t hash)
{
    struct file_slot *set = &table->slots[(size_t)(hash % SET_COUNT) * SET_SIZE], *oldest = set;
    for (struct file_slot *slot = set; slot < set + SET_SIZE; slot++) {
        if (slot->hash == hash)
            return slot;
        if (slot->last_use < oldest->last_use)
            oldest = slot;
    }
    return oldest;
}

static bool has_content(const struct glspv_cached_file *file, const char *text, size_t length)
{
    return file->content.size == length && memcmp(file->content.bytes, text, length) == 0;
}

static void admit_file(struct glspv_context *ctx, struct file_slot *slot, const char *text,
                       size_t length)
{
    slot->file = grow_allocation(ctx->file_table, nullptr, 0, sizeof *slot->file);
    if (!slot->file)
        return;
    *slot->file = (struct glspv_cached_file){};
    char *content = glspv_extend_cache_buffer(ctx, &slot->file->content, length);
    if (content)
        memcpy(content, text, length);
    else
        clear_slot(ctx->file_table, slot);
}

struct glspv_cached_file *glspv_find_cached_file(struct glspv_context *ctx, const char *text,
                                                 size_t length)
{
    if (!ctx->options.cache || length < MIN_FILE_LENGTH)
        return nullptr;
    if (!ctx->file_table)
        ctx->file_table = acquire_table(ctx->options.cache);
    struct glspv_file_table *table = ctx->file_table;
    if (!table)
        return nullptr;
    uint32_t hash = hash_content(text, length);
    struct file_slot *slot = find_slot(table, hash);
    if (slot->last_use == table->generation)
        return nullptr;
    if (slot->hash != hash || (slot->file && !has_content(slot->file, text, length)))
        clear_slot(table, slot);
    slot->hash = hash;
    slot->last_use = table->generation;
    if (!slot->file && ++slot->use_count >= ADMISSION_USE_COUNT)
        admit_file(ctx, slot, text, length);
    return slot->file;
}

// The cache's lifetime.

void glspv_retain_cache(struct glspv_cache *cache)
{
    if (cache)
        cache->reference_count++;
}

void glspv_release_cache(struct glspv_cache *cache)
{
    if (!cache || --cache->reference_count)
        return;
    free_chunks(cache); // those recycled while glspv_cache_free() ran
    free(cache);
}

struct glspv_cache *glspv_cache_create(size_t max_size)
{
    struct glspv_cache *cache = calloc(1, sizeof *cache);
    if (!cache)
        return nullptr;
    cache->reference_count = 1;
    cache->chunk_quota.max_size = cache->file_quota.max_size =
        (max_size ? max_size : DEFAULT_MAX_SIZE) / 2;
    return cache;
}

size_t glspv_cache_size(const struct glspv_cache *cache)
{
    return cache ? cache->chunk_quota.size + cache->file_quota.size : 0;
}

void glspv_cache_free(struct glspv_cache *cache)
{
    if (!cache)
        return;
    cache->is_closed = true;
    free_chunks(cache);
    for (size_t i = 0; i < MAX_CONCURRENCY; i++) {
        struct glspv_file_table *table = cache->tables[i];
        for (size_t j = 0; table && j < GLSPV_COUNT(table->slots); j++)
            clear_slot(table, &table->slots[j]);
        free(table);
    }
    glspv_release_cache(cache);
}
