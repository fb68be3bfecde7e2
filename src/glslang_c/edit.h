// Post-compilation edits that glslang's API allows on a module: names, and the debug source text.
#ifndef GLSPV_GLSLANG_C_EDIT_H
#define GLSPV_GLSLANG_C_EDIT_H

#include "glslang_c/buffer.h"

struct edits {
    const char *block_name; // of the default block; NULL keeps it
    const char *file;       // the main source's name
    const char *text;       // replaces the main source's text; may be empty
    size_t length;
};

// Copies `module` into `out`, applying `edits`.
void glspv_edit_module(struct buffer *out, const struct glspv_module *module,
                       const struct edits *edits);

#endif
