// Lookup in the generated indexes of built-in names.
#include "frontend/builtins/name_index.h"

#include <string.h>

// Hashes the length and five characters, since a loop over all would end in an unpredictable
// branch. This function and the first slot must match those of cmake/NameIndex.cmake.
static uint32_t hash_name(const unsigned char *name, size_t length)
{
    uint32_t hash = (uint32_t)length;
    for (size_t quarter = 0; quarter < 4; quarter++)
        hash = hash * 33 + name[length * quarter / 4];
    return (hash * 33 + name[length - (length > 0)]) * 0x2545f491;
}

const struct glspv_name_slot *glspv_find_name_slot(const struct glspv_name_index *index,
                                                   const char *name)
{
    uint32_t hash = hash_name((const unsigned char *)name, strlen(name));
    for (uint32_t position = hash ^ hash >> 15;; position++) {
        const struct glspv_name_slot *slot = &index->slots[position & index->slot_mask];
        if (!slot->count ||
            (slot->tag == hash >> 16 && strcmp(index->names + slot->name, name) == 0))
            return slot;
    }
}
