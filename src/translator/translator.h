// Translation of the syntax tree to SPIR-V.
#ifndef GLSPV_TRANSLATOR_TRANSLATOR_H
#define GLSPV_TRANSLATOR_TRANSLATOR_H

#include "tree/tree.h"

#ifdef __cplusplus
extern "C" {
#endif

// Returns the module for `unit`, with its words, features and extensions, allocated in `unit->ctx`.
struct glspv_module *glspv_translate_unit(const struct glspv_unit *unit);

// Return whether `op` or `builtin` can be translated. OpenGL-only ones cannot.
bool glspv_translates_operation(enum glspv_op op);
bool glspv_translates_builtin(enum glspv_builtin builtin);

#ifdef __cplusplus
}
#endif

#endif
