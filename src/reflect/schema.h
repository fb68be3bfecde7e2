// The schema: a table of fields for each struct of the reflection. It drives the JSON and the npm
// package's objects (visitor.h), and the copying, saving and loading of results (src/binary).
#ifndef GLSPV_REFLECT_SCHEMA_H
#define GLSPV_REFLECT_SCHEMA_H

#include "support/context.h"

enum glspv_field_kind {
    GLSPV_FIELD_INLINE, // `size` bytes without a pointer
    GLSPV_FIELD_COUNT,  // a size_t
    GLSPV_FIELD_OBJECT, // a pointer to one `record`, or without that to a string
    GLSPV_FIELD_LIST,   // a pointer to an array of object pointers
    GLSPV_FIELD_ARRAY,  // a pointer to pointer-free items of `size` bytes
};

// The type of a GLSPV_FIELD_INLINE field.
enum glspv_value_type {
    GLSPV_VALUE_UNSIGNED, // one uint32_t, or an array of them
    GLSPV_VALUE_SIGNED,   // the same of int32_t, where -1 means that it doesn't apply
    GLSPV_VALUE_BOOL,
    GLSPV_VALUE_ENUM, // one of `enumerators`
    GLSPV_VALUE_STAGE,
    GLSPV_VALUE_STAGE_MASK,
    GLSPV_VALUE_BITS, // a uint64_t
};

struct glspv_enumerator {
    uint32_t value;
    const char *name; // with NULL, the JSON omits a field of this value
};

// Consecutive fields that the JSON has only under a condition. The program binary always has them.
struct glspv_field_group {
    const char *key; // of a nested object for them, or NULL
    bool (*is_present)(const void *object);
};

struct glspv_field {
    enum glspv_field_kind kind;
    bool optional; // a pointer may be NULL
    size_t offset, size;
    size_t count_offset, count_size; // of the earlier field that counts a list or an array
    const struct glspv_schema *record;
    enum glspv_value_type value_type;
    uint32_t enumerator_count;
    const struct glspv_enumerator *enumerators;
    const char *key;                       // in the JSON; NULL for a count
    const struct glspv_field_group *group; // may be NULL
};

struct glspv_schema {
    size_t size;
    const struct glspv_field *fields;
    uint32_t count;
};

extern const struct glspv_schema glspv_reflection_record;

// Return the value of a pointer `field` of `object`, and the length of a list or array `field`.
const void *glspv_get_field_pointer(const struct glspv_field *field, const void *object);
size_t glspv_get_field_length(const struct glspv_field *field, const void *object);

// Returns the entry for `value` of a GLSPV_VALUE_ENUM field, or NULL if it has none.
const struct glspv_enumerator *glspv_find_enumerator(const struct glspv_field *field,
                                                     uint32_t value);

#endif
