// GLSL's built-in variables, constants and structs.
#ifndef GLSPV_FRONTEND_BUILTINS_VARIABLES_H
#define GLSPV_FRONTEND_BUILTINS_VARIABLES_H

#include "frontend/builtins/availability.h"
#include "frontend/resource_limits.h"
#include "tree/type.h"

// How the size of a built-in array is determined. A positive value is the size itself.
enum {
    GLSPV_NO_ARRAY = 0,
    GLSPV_SIZED_BY_USE = -1,       // up to `limit`, if the entry has one
    GLSPV_SIZED_BY_LIMIT = -2,     // `limit`
    GLSPV_SIZED_BY_SAMPLES = -3,   // a bit for each sample
    GLSPV_SIZED_BY_PRIMITIVE = -4, // the vertices of a primitive, or a mesh's primitives
};

// Bits for the properties that a redeclaration may change (GLSL 4.60, 7.1 and 4.4.1.3).
enum {
    GLSPV_REDECLARE_SIZE = 1 << 0,
    GLSPV_REDECLARE_INTERPOLATION = 1 << 1,
    GLSPV_REDECLARE_LAYOUT = 1 << 2,
    GLSPV_REDECLARE_UNCHANGED = 1 << 3, // it may be redeclared without changes
};

struct glspv_builtin_variable_info {
    const char *name;
    uint16_t type;         // a type code of table_macros.h
    const char *structure; // replaces `type`
    int16_t size;
    const char *limit; // the name of a resource limit; a constant without `value` has its value
    uint32_t value;    // of a constant
    uint8_t storage;
    uint8_t precision; // in ES; highp if none is given
    uint8_t redeclaration;
    uint16_t builtin;
    uint32_t flags;
    const char *alias; // the name of the aliased variable
    struct glspv_availability availability;
};

struct glspv_builtin_variable_entries {
    const struct glspv_builtin_variable_info *first;
    uint32_t count;
};

// Returns the entries for `name`, one for each set of stages or direction; empty if there are none.
struct glspv_builtin_variable_entries glspv_find_variables(const char *name);

// Returns table `index`, which is in strcmp() order, or an empty range past the last table.
struct glspv_builtin_variable_entries glspv_get_variable_table(size_t index);

// A built-in block. The variable is an array unless it has no name.
struct glspv_builtin_block_info {
    const char *name, *instance;
    uint8_t storage;
    uint32_t flags;
    // in order, terminated by an entry without a name
    const struct glspv_builtin_variable_info *members;
    struct glspv_availability availability;
};

// Returns built-in block `index`, or NULL past the last block.
const struct glspv_builtin_block_info *glspv_get_builtin_block_info(size_t index);

// A struct such as "gl_DepthRangeParameters", or NULL.
const struct glspv_type *glspv_create_builtin_struct_type(struct glspv_context *ctx,
                                                          const char *name);

#endif
