// The state of glspv_build_index().
#ifndef GLSPV_FRONTEND_INDEXER_RESOLVER_H
#define GLSPV_FRONTEND_INDEXER_RESOLVER_H

#include "frontend/indexer/state.h"

// What is known of one token.
struct glspv_token_facts {
    struct glspv_index_symbol *symbol;
    const struct glspv_node *base; // of a `.`
    uint32_t enclosing; // 1-based index of the innermost open bracket, or 0. A closing one's own.
    uint32_t closing;   // of an opening bracket: the index of its match, or the token count
    uint32_t statement_start, statement_end; // the nearest tokens that delimit a declaration
    bool is_declaration;
};

struct glspv_resolver {
    struct glspv_context *ctx;
    struct glspv_indexer *indexer;
    const struct glspv_token *tokens;
    uint32_t token_count;
    struct glspv_token_facts *facts;
    struct glspv_map symbols_by_target, members;
    struct glspv_map globals;    // the first global or macro of each identifier
    bool *is_body_token_indexed; // by 1-based index in `body_tokens`
};

// resolver.c

struct glspv_span glspv_get_token_span(const struct glspv_resolver *resolver,
                                       const struct glspv_token *token);

// Returns where `token` is spelled, which may be in a macro's body. `symbol` and `token` are unset.
struct glspv_occurrence glspv_locate_spelling(struct glspv_resolver *resolver,
                                              const struct glspv_token *token);
struct glspv_index_symbol *glspv_create_index_symbol(struct glspv_context *ctx,
                                                     enum glspv_name_kind kind, const char *name);

// Returns the symbol of member `index` of the struct or block `type`.
struct glspv_index_symbol *glspv_get_member_symbol(struct glspv_resolver *resolver,
                                                   const struct glspv_type *type, uint32_t index);

// structure.c

// Fills the brackets and the statements of `facts`.
void glspv_match_brackets(struct glspv_resolver *resolver);

// Returns the index of the last token in the scope of the name that token `index` declares.
uint32_t glspv_find_scope_end(const struct glspv_resolver *resolver, uint32_t index);

// Resolves members, and the names that the parser skipped after a syntax error.
void glspv_resolve_remaining_names(struct glspv_resolver *resolver);

// macros.c

void glspv_index_macros(struct glspv_resolver *resolver);

// Indexes the names in macro bodies that no expansion resolved.
void glspv_index_macro_bodies(struct glspv_resolver *resolver);

#endif
