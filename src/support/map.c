// Open addressing with linear probing.
#include "support/map.h"

struct glspv_map_entry {
    uint64_t a, b;
    const char *name; // the key of a string map, whose hash is `a`; NULL in a free entry
    void *value;
};

static const char no_name[] = "";
static constexpr uint64_t multiplier = 0x9e3779b97f4a7c15;

uint64_t glspv_hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return hash;
}

// Reads eight bytes at a time, so unlike glspv_hash_bytes() it depends on the byte order.
static uint64_t hash_name(const char *name)
{
    size_t length = strlen(name);
    uint64_t hash = 0, chunk;
    if (length < sizeof chunk) {
        for (size_t i = 0; i < length; i++)
            hash = hash << 8 | (uint8_t)name[i];
        return hash ^ hash >> 32;
    }
    for (const char *last = name + length - sizeof chunk;; name += sizeof chunk) {
        memcpy(&chunk, name < last ? name : last, sizeof chunk);
        hash = (hash ^ chunk) * multiplier;
        hash ^= hash >> 32;
        if (name >= last)
            return hash + length;
    }
}

static struct glspv_map_entry *probe_entry(const struct glspv_map *map, uint64_t a, uint64_t b,
                                           const char *name)
{
    for (uint32_t index = (uint32_t)((a * multiplier + b) * multiplier >> 32);; index++) {
        struct glspv_map_entry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->name || (entry->a == a && entry->b == b &&
                             (entry->name == name || strcmp(entry->name, name) == 0)))
            return entry;
    }
}

static void grow_map(struct glspv_context *ctx, struct glspv_map *map)
{
    struct glspv_map old = *map;
    uint32_t capacity = old.capacity ? old.capacity * 4 : 16;
    map->entries = GLSPV_NEW(ctx, struct glspv_map_entry, capacity);
    map->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++) {
        const struct glspv_map_entry *entry = &old.entries[i];
        if (entry->name)
            *probe_entry(map, entry->a, entry->b, entry->name) = *entry;
    }
}

static void **get_or_insert_value(struct glspv_context *ctx, struct glspv_map *map, uint64_t a,
                                  uint64_t b, const char *name)
{
    if (map->count >= map->capacity / 4 * 3)
        grow_map(ctx, map);
    struct glspv_map_entry *entry = probe_entry(map, a, b, name);
    if (!entry->name) {
        *entry = (struct glspv_map_entry){a, b, name, nullptr};
        map->count++;
    }
    return &entry->value;
}

void **glspv_map_get_or_insert(struct glspv_context *ctx, struct glspv_map *map, uint64_t a,
                               uint64_t b)
{
    return get_or_insert_value(ctx, map, a, b, no_name);
}

void *glspv_map_get(const struct glspv_map *map, uint64_t a, uint64_t b)
{
    return map->count ? probe_entry(map, a, b, no_name)->value : nullptr;
}

void **glspv_map_get_or_insert_name(struct glspv_context *ctx, struct glspv_map *map,
                                    const char *name)
{
    return get_or_insert_value(ctx, map, hash_name(name), 0, name);
}

void *glspv_map_get_name(const struct glspv_map *map, const char *name)
{
    return map->count ? probe_entry(map, hash_name(name), 0, name)->value : nullptr;
}
