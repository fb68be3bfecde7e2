// The state of the indexer, and its interface for src/api.
#ifndef GLSPV_FRONTEND_INDEXER_STATE_H
#define GLSPV_FRONTEND_INDEXER_STATE_H

#include "analysis/index/index.h"
#include "frontend/builtins/functions.h"
#include "frontend/indexer/indexer.h"
#include "support/map.h"

struct glspv_index_event {
    enum glspv_index_event_kind kind;
    const struct glspv_token *token;
    const void *target;
};

// The location of a preprocessor error.
struct glspv_error_site {
    const char *file;
    uint32_t line, column;
};

struct glspv_indexer {
    struct glspv_index index;
    struct glspv_tokens *tokens;               // NULL if the source can't be preprocessed
    const struct glspv_dialect_state *dialect; // at the end of the source
    GLSPV_LIST(struct glspv_index_event) events;
    GLSPV_LIST(const struct glspv_token *) body_tokens;
    GLSPV_LIST(const struct glspv_range *) inactive_ranges;
    GLSPV_LIST(struct glspv_error_site) error_sites;
    GLSPV_LIST(struct glspv_index_file *) loaded_files; // by index in the context's `files`
    struct glspv_map files_by_name;
};

// recovery.c

// Preprocesses and parses `source` as far as its errors allow. Requires `ctx->indexer`.
void glspv_index_source(struct glspv_context *ctx, struct glspv_source source);

// Blanks the text at each error site in the file `name`.
void glspv_blank_error_sites(const struct glspv_indexer *indexer, const char *name, char *text);

// detection.c

struct glspv_language_candidate {
    enum glspv_dialect dialect;
    int default_version;
};

struct glspv_language_candidates {
    struct glspv_language_candidate items[3];
    uint32_t count;
};

// Returns the languages to try instead of Vulkan's, the likeliest first.
struct glspv_language_candidates glspv_suggest_languages(const struct glspv_context *ctx);

// resolver.c

// Fills the index's tokens, symbols and occurrences from the events.
void glspv_build_index(struct glspv_context *ctx);

// builtins.c

void glspv_attach_builtins(struct glspv_index *index, const struct glspv_dialect_state *dialect);
const struct glspv_overload *glspv_create_builtin_overload(struct glspv_context *ctx,
                                                           const char *name,
                                                           const struct glspv_signature *signature);

#endif
