// Builds the symbol index of analysis/index/index.h. If the context has an indexer, the
// preprocessor and the parser record what each name resolved to. The index is built from those
// events when it is first queried.
#ifndef GLSPV_FRONTEND_INDEXER_INDEXER_H
#define GLSPV_FRONTEND_INDEXER_INDEXER_H

#include "frontend/tokens.h"

// The comments give the type of an event's `target`.
enum glspv_index_event_kind : uint8_t {
    GLSPV_INDEX_MACRO_DEFINITION,    // glspv_macro_definition
    GLSPV_INDEX_MACRO_USE,           // glspv_macro_definition, or NULL if it is undefined
    GLSPV_INDEX_MEMBER_LIST,         // glspv_type, at a token before the `{`
    GLSPV_INDEX_DECLARATION,         // glspv_symbol
    GLSPV_INDEX_USE,                 // glspv_symbol, or NULL
    GLSPV_INDEX_PROTOTYPE,           // glspv_function
    GLSPV_INDEX_FUNCTION_DEFINITION, // glspv_function
    GLSPV_INDEX_CALL,                // glspv_function
    GLSPV_INDEX_BUILTIN_CALL,        // glspv_signature
    GLSPV_INDEX_FIELD_SELECTION,     // glspv_node: the operand before the `.`
    GLSPV_INDEX_LANGUAGE,            // glspv_dialect_state
};

[[gnu::cold]] void glspv_record_index_event(struct glspv_context *ctx,
                                            enum glspv_index_event_kind kind,
                                            const struct glspv_token *token, const void *target);

static inline void glspv_index_token(struct glspv_context *ctx, enum glspv_index_event_kind kind,
                                     const struct glspv_token *token, const void *target)
{
    if (ctx->indexer)
        glspv_record_index_event(ctx, kind, token, target);
}

// These two require an indexer. The first may blank parts of `text` that have errors.
[[gnu::cold]] void glspv_index_file(struct glspv_context *ctx, const char *name, char *text,
                                    size_t length, bool has_bom);
[[gnu::cold]] void glspv_index_inactive_lines(const struct glspv_tokens *tokens, uint32_t region,
                                              uint32_t first_line, uint32_t end_line);

#endif
