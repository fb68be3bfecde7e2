// Constant hash indexes over the names in the built-in tables. cmake/NameIndex.cmake generates them
// from the tables' source text, in which an entry must start a line with its name: `    {"name",`.
#ifndef GLSPV_FRONTEND_BUILTINS_NAME_INDEX_H
#define GLSPV_FRONTEND_BUILTINS_NAME_INDEX_H

#include <stdint.h>

// The adjacent entries of one table that have the same name.
struct glspv_name_slot {
    uint16_t tag;   // the high half of the name's hash
    uint16_t name;  // an offset in the index's `names`
    uint16_t first; // the index of the first entry in its table
    uint8_t count;  // 0 in a free slot
    uint8_t table;  // an index in the `tables` of functions.c or variables.c; else 0
};

// Open addressing with linear probing.
struct glspv_name_index {
    const struct glspv_name_slot *slots;
    uint32_t slot_mask;
    const char *names; // each is NUL-terminated
};

extern const struct glspv_name_index glspv_keyword_index, glspv_layout_index, glspv_function_index,
    glspv_variable_index, glspv_resource_limit_index;

// Returns the slot of `name`, or a free slot if no table of `index` has that name.
const struct glspv_name_slot *glspv_find_name_slot(const struct glspv_name_index *index,
                                                   const char *name);

#endif
