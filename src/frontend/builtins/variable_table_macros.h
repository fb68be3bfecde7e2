// Macros for the tables of built-in variables.
#ifndef GLSPV_FRONTEND_BUILTINS_VARIABLE_TABLE_MACROS_H
#define GLSPV_FRONTEND_BUILTINS_VARIABLE_TABLE_MACROS_H

#include "frontend/builtins/table_macros.h"
#include "frontend/builtins/variables.h"

#define MEMBER(code, name) .type = (code), .builtin = GLSPV_BUILTIN_##name
#define INPUT(code, name)                                                                          \
    .type = (code), .builtin = GLSPV_BUILTIN_##name, .storage = GLSPV_STORAGE_INPUT
#define OUTPUT(code, name)                                                                         \
    .type = (code), .builtin = GLSPV_BUILTIN_##name, .storage = GLSPV_STORAGE_OUTPUT
#define ARRAY(count) .size = (count)
#define UP_TO(name) .size = GLSPV_SIZED_BY_USE, .limit = (name)
#define ARRAY_OF(name) .size = GLSPV_SIZED_BY_LIMIT, .limit = (name)
#define QUALIFIED(set) .flags = (set)
#define MEDIUMP .precision = GLSPV_PRECISION_MEDIUM
#define LOWP .precision = GLSPV_PRECISION_LOW
#define REDECLARES(set) .redeclaration = (set)
#define RESIZABLE REDECLARES(GLSPV_REDECLARE_SIZE)

// Of the compatibility profile.
#define LEGACY SINCE(110, 0), UNTIL(140, 0), ONLY(FOR_OPENGL)

extern const struct glspv_builtin_variable_entries glspv_stage_variables, glspv_builtin_uniforms,
    glspv_builtin_constants;

#endif
