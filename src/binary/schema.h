// Schemas of the result structs, which drive deep copying, serialization and deserialization.
#ifndef GLSPV_BINARY_SCHEMA_H
#define GLSPV_BINARY_SCHEMA_H

#include "reflect/schema.h"

// Schemas of struct glspv_result: all members, and the subset stored in a program binary.
extern const struct glspv_schema glspv_result_schema, glspv_program_schema;

// Returns the size in bytes of a deep copy of the data that `object` references.
size_t glspv_compute_deep_copy_size(const struct glspv_schema *record, const void *object);

// Copies the data that `object` references to zeroed `*memory`, advances `*memory`, and updates the
// pointers in `object`.
void glspv_deep_copy_fields(const struct glspv_schema *record, void *object, char **memory);

#endif
