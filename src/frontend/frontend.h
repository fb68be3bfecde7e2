// Translates source text to the tree. On an error these functions record diagnostics and call
// glspv_abort_compilation().
#ifndef GLSPV_FRONTEND_FRONTEND_H
#define GLSPV_FRONTEND_FRONTEND_H

#include "tree/tree.h"

struct glspv_tokens;

// Preprocesses `source`, whose name and length must be set, and sets its stage from `#pragma
// shader_stage`, the file name or the default in the options.
struct glspv_tokens *glspv_read_source(struct glspv_context *ctx, struct glspv_source *source);

// Parses the sources of one stage and merges them into one unit.
struct glspv_unit *glspv_parse_stage(struct glspv_context *ctx, struct glspv_tokens *const *sources,
                                     size_t count);

// Parses `text`, the library's own GLSL 4.60 functions, into a unit that has all of them. The
// caller's options and limits, except that of memory, do not apply.
struct glspv_unit *glspv_parse_library(struct glspv_context *ctx, const char *text);

// Checks one source as glCompileShader() does: definitions that other sources could supply may be
// missing.
void glspv_check_source(struct glspv_context *ctx, struct glspv_tokens *source);

// Returns the preprocessed source as a null-terminated string.
const char *glspv_get_preprocessed_text(const struct glspv_tokens *source, size_t *length);

#endif
