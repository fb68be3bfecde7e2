// The input text for glslang: the preprocessed tokens, one per line. A glslang line number then
// identifies a token, with its file, line and column. Line numbers continue from one source to the
// next.
#ifndef GLSPV_FRONTEND_GLSLANG_SOURCE_PRINTER_H
#define GLSPV_FRONTEND_GLSLANG_SOURCE_PRINTER_H

#include "frontend/tokens.h"
#include "support/map.h"

#ifdef __cplusplus
extern "C" {
#endif

struct glspv_listed_line {
    const struct glspv_tokens *source;
    const struct glspv_token *token;
    // the token at which to report glslang's diagnostics for this line
    const struct glspv_token *anchor;
};

struct glspv_listed_source {
    const char *text;
    uint32_t last_line; // represents the end of the source
};

struct glspv_resource_enumerator {
    struct glspv_context *ctx;
    struct glspv_language language; // of the first source
    const char *main_file;
    size_t count;
    struct glspv_listed_source *sources;
    GLSPV_LIST(struct glspv_listed_line) lines; // the first is line 1
    struct glspv_map globals; // by name, the line of its first occurrence outside all brackets
    bool invariant_all;       // glslang honors that pragma only when it targets SPIR-V
};

const struct glspv_resource_enumerator *
glspv_print_source_listing(struct glspv_context *ctx, struct glspv_tokens *const *sources,
                           size_t count);

// NULL if there is no such line.
const struct glspv_listed_line *
glspv_get_listed_line(const struct glspv_resource_enumerator *listing, int line);

// Returns the line that declares the global or block `name`, or 0. glslang's tree doesn't record
// it.
int glspv_find_global_line(const struct glspv_resource_enumerator *listing, const char *name);

// Returns true if the declaration whose name is on `line` has `layout(offset = ...)`.
bool glspv_has_explicit_offset(const struct glspv_resource_enumerator *listing, int line);

// Records the errors and warnings in glslang's log for the source of that index. If glslang
// `failed`, there is at least one error.
void glspv_report_glslang_log(const struct glspv_resource_enumerator *listing, size_t source,
                              const char *log, bool failed);

#ifdef __cplusplus
}
#endif

#endif
