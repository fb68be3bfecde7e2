// Converts GLSL names to identifiers that are valid in both C and C++.
#ifndef GLSPV_REFLECT_C_NAMES_H
#define GLSPV_REFLECT_C_NAMES_H

#include "support/map.h"

// Returns `name` with '_' for each character that an identifier cannot contain, and "n" before a
// leading digit.
char *glspv_sanitize_c_name(struct glspv_context *ctx, const char *name);

// Returns whether `name` is a keyword, or a macro or type of the system's headers.
bool glspv_is_reserved_c_name(const char *name);

// Adds an identifier for `name` to `scope`, and returns it. A reserved name gets the suffix "_",
// and a name that `scope` already has gets "_2", "_3" and so on.
const char *glspv_declare_c_name(struct glspv_context *ctx, struct glspv_map *scope,
                                 const char *name);

#endif
