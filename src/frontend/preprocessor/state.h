// State shared by the files of the preprocessor.
//
// Tokens come from the innermost macro expansion if there is one, and otherwise from the innermost
// input file. glspv_pp_read_token() executes directives, and glspv_pp_get_next_token() expands
// macros.
#ifndef GLSPV_FRONTEND_PREPROCESSOR_STATE_H
#define GLSPV_FRONTEND_PREPROCESSOR_STATE_H

#include "frontend/preprocessor/preprocessor.h"
#include "frontend/preprocessor/simd_scan.h"
#include "support/diagnostics.h"
#include "support/map.h"
#include "support/text.h"

// A file being lexed. Its text is null-terminated and padded, with line continuations removed.
struct glspv_input_file {
    const char *cursor, *line_start;
    const char *const *splices; // positions of the continuations in order, then one past the end
    uint32_t line, region;
    bool line_has_token;
    uint32_t outer_condition_count; // number of conditionals open when the file was entered
    uint32_t depth;                 // of inclusion
    struct glspv_input_file *includer;
    const char *uncounted;            // the first byte that glspv_pp_count_text() has not counted
    bool is_repeated;                 // the file has been included before
    struct glspv_cached_file *cached; // the file's entry in the caller's cache, or NULL
};

enum glspv_macro_kind {
    GLSPV_MACRO_OBJECT,
    GLSPV_MACRO_FUNCTION,
    GLSPV_MACRO_LINE,
    GLSPV_MACRO_FILE,
    GLSPV_MACRO_VERSION,
};

struct glspv_macro_definition {
    enum glspv_macro_kind kind;
    bool has_paste, has_stringification; // the body contains `##`, or `#`
    bool expanding;
    struct glspv_token name;
    glspv_token_list parameters, body;
    uint32_t *parameter_numbers; // for each body token, the 1-based number of its parameter, or 0
};

// Tokens that are read before the rest of the input file.
struct glspv_expansion {
    const struct glspv_token *cursor, *end;
    struct glspv_macro_definition *macro; // NULL for an argument, whose end is the end of input
    struct glspv_token invocation;
    uint32_t extra_line_count; // lines that the arguments span after the invocation's line
    glspv_token_list buffer;   // owns the tokens, unless they are the macro body itself
};

enum glspv_directive_name {
    GLSPV_PP_UNCLASSIFIED,
    GLSPV_PP_IF, // this and the next two open a conditional
    GLSPV_PP_IFDEF,
    GLSPV_PP_IFNDEF,
    GLSPV_PP_ELIF, // this and the next two end a group of a conditional
    GLSPV_PP_ELSE,
    GLSPV_PP_ENDIF,
    GLSPV_PP_DEFINE,
    GLSPV_PP_UNDEF,
    GLSPV_PP_INCLUDE,
    GLSPV_PP_EXTENSION,
    GLSPV_PP_PRAGMA,
    GLSPV_PP_LINE,
    GLSPV_PP_ERROR,
    GLSPV_PP_VERSION,
    GLSPV_PP_UNKNOWN,
};

struct glspv_condition {
    struct glspv_token loc_token;
    bool taken, after_else;
};

struct glspv_pp {
    struct glspv_context *ctx;
    struct glspv_tokens *out;
    struct glspv_input_file *input;

    bool in_directive; // the newline is a token, and is not consumed
    bool in_options;   // the input is generated from the options' macros and preamble
    // set by the version or extensions
    bool allows_continuations, allows_reserved_names, allows_file_names;
    bool detects_stage;            // `#pragma shader_stage` is honored
    enum glspv_stage pragma_stage; // set by `#pragma shader_stage`
    bool needs_restart; // a stage macro was evaluated for another stage before the pragma
    GLSPV_LIST(struct glspv_condition) conditions;

    GLSPV_LIST(struct glspv_expansion) expansions;
    GLSPV_LIST(glspv_token_list) free_buffers;
    glspv_token_list line_buffer; // reused by glspv_pp_read_rest_of_line()
    struct glspv_token lookahead; // from the input file; none if its identifier is NULL
    struct glspv_token lexed;     // like `lookahead`, but it may still start a directive
    struct glspv_span *span;      // the code span being recorded or replayed, or NULL
    const struct glspv_recorded_token *replay_cursor; // in `span`; NULL while recording
    uint32_t argument_depth;
    uint64_t token_count; // work counted against the token limit

    struct glspv_map files; // by name
    size_t source_size;
    struct glspv_map skipped_groups; // by a group's first byte: the glspv_input_file at its end
};

static inline bool glspv_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// identifier_table.c

// Returns a copy of `text` with GLSPV_SIMD_WIDTH bytes of padding.
const char *glspv_pp_copy_padded(struct glspv_context *ctx, const char *text);

bool glspv_pp_contains_double_underscore(const char *text);

// Marks `identifier` as passed to the parser. Returns false if it is invalid as parser input.
bool glspv_pp_mark_used(struct glspv_pp *pp, struct glspv_identifier *identifier);

static inline bool glspv_pp_is_macro_name(const struct glspv_identifier *identifier)
{
    return (identifier->kind == GLSPV_TOKEN_IDENTIFIER) & (identifier->macro != nullptr);
}

// The slow path of glspv_pp_is_passthrough().
bool glspv_pp_try_mark_passthrough(struct glspv_pp *pp, struct glspv_identifier *identifier);

// Returns true if a token with `identifier` reaches the parser unchanged, and then marks it as
// used.
static inline bool glspv_pp_is_passthrough(struct glspv_pp *pp, struct glspv_identifier *identifier)
{
    return identifier->flags & GLSPV_IDENTIFIER_PASSTHROUGH ||
           glspv_pp_try_mark_passthrough(pp, identifier);
}

// Returns how a message names the unexpected `token` of a directive.
static inline const char *glspv_pp_describe_token(const struct glspv_pp *pp,
                                                  const struct glspv_token *token)
{
    return token->identifier->kind == '\n'
               ? "the end of the line"
               : glspv_format_string(pp->ctx, "'%s'", token->identifier->text);
}

// literals.c

void glspv_pp_read_number(struct glspv_context *ctx, struct glspv_identifier *identifier);
void glspv_pp_read_string(struct glspv_context *ctx, struct glspv_identifier *identifier);

// lexer.c

struct glspv_token glspv_pp_lex_token(struct glspv_pp *pp);

// Replaces the contents of `list` with the tokens up to the end of a directive's line.
void glspv_pp_lex_line(struct glspv_pp *pp, glspv_token_list *list);

// Appends pass-through tokens to the output until it has `end` tokens. The first other token is
// stored in `lexed`.
void glspv_pp_lex_passthrough_tokens(struct glspv_pp *pp, uint32_t end);

// Returns the first character of the next token.
char glspv_pp_peek_character(struct glspv_pp *pp);

// Returns the interned spelling of the first token of `text`, which must be padded.
struct glspv_identifier *glspv_pp_scan_spelling(struct glspv_pp *pp, const char *text);

// Returns the interned spelling of `text`, or NULL if `text` isn't exactly one token.
struct glspv_identifier *glspv_pp_lex_single_token(struct glspv_pp *pp, const char *text);

// Reads "name" or <name>, in which a backslash is not an escape. Returns the opening character, or
// 0 if neither form follows.
char glspv_pp_lex_file_name(struct glspv_pp *pp, const char **name);

// Skip the rest of the line, or all lines up to the next directive.
void glspv_pp_skip_line(struct glspv_pp *pp);
void glspv_pp_skip_to_directive(struct glspv_pp *pp);

static inline bool glspv_pp_starts_directive(const struct glspv_token *token)
{
    return token->identifier->kind == '#' && token->flags & GLSPV_STARTS_LINE;
}

// token_cache.c

// Returns the cache's entry for `source`, or NULL. `spliced` and `splices` are its lexer input.
struct glspv_cached_file *glspv_pp_attach_cached_file(struct glspv_context *ctx,
                                                      const struct glspv_file *source,
                                                      const char *spliced,
                                                      const char *const *splices);

// These two require `pp->input->cached`. The first may set `pp->span`. The second has the effect of
// `scan_group`, which it calls only if the group's end is unknown.
void glspv_pp_begin_cached_span(struct glspv_pp *pp);
void glspv_pp_skip_cached_group(struct glspv_pp *pp, void (*scan_group)(struct glspv_pp *));

// While `pp->span` is set, these replace glspv_pp_lex_passthrough_tokens(), and reading `pp->lexed`
// or glspv_pp_lex_token().
void glspv_pp_copy_span_tokens(struct glspv_pp *pp, uint32_t end);
struct glspv_token glspv_pp_read_span_token(struct glspv_pp *pp);

// files.c

// Starts lexing the caller's `text`, and adds it to the context's list of files.
void glspv_pp_open_file(struct glspv_pp *pp, const char *name, const char *text, size_t length);
void glspv_pp_handle_include(struct glspv_pp *pp, const struct glspv_token *loc_token);
void glspv_pp_handle_pragma_once(struct glspv_pp *pp);

// Counts the bytes of an included file that were read since the last call against the token limit.
void glspv_pp_count_text(struct glspv_pp *pp, const struct glspv_token *at);
uint32_t glspv_pp_add_region(struct glspv_pp *pp, struct glspv_region region);

// directives.c

struct glspv_directive *glspv_pp_record_directive(struct glspv_pp *pp,
                                                  enum glspv_directive_kind kind,
                                                  const struct glspv_token *loc_token);

// Records that lexing continues in another file, at `line` of the innermost input.
void glspv_pp_record_file_change(struct glspv_pp *pp, const struct glspv_token *loc_token,
                                 uint32_t line);

// Returns the directive that `name` spells, or GLSPV_PP_UNKNOWN.
enum glspv_directive_name glspv_pp_classify_directive(const struct glspv_token *name);

// The tokens of the rest of a directive's line, unexpanded.
glspv_token_list glspv_pp_read_rest_of_line(struct glspv_pp *pp);
void glspv_pp_expect_end_of_line(struct glspv_pp *pp, const struct glspv_token *directive);

// Returns the next input token that isn't part of a directive.
struct glspv_token glspv_pp_read_token(struct glspv_pp *pp);

// conditions.c

// Evaluates the expression that starts with `*token`, and stores the token after it in `*token`.
int32_t glspv_pp_evaluate_expression(struct glspv_pp *pp, struct glspv_token *token);

// Each executes the directive `name`: #if, #ifdef or #ifndef; and #elif, #else or #endif.
void glspv_pp_open_conditional(struct glspv_pp *pp, const struct glspv_token *name);
void glspv_pp_continue_conditional(struct glspv_pp *pp, const struct glspv_token *name);

// definitions.c

void glspv_pp_handle_define(struct glspv_pp *pp, const struct glspv_token *loc_token);
void glspv_pp_handle_undef(struct glspv_pp *pp, const struct glspv_token *loc_token);
void glspv_pp_add_dynamic_macros(struct glspv_pp *pp);

// Defines the newly interned `identifier`, if the language predefines a macro with that name.
void glspv_pp_predefine_macro(struct glspv_tokens *tokens, struct glspv_identifier *identifier);

// macros.c

struct glspv_token glspv_pp_get_next_token(struct glspv_pp *pp);
struct glspv_token glspv_pp_get_next_unexpanded_token(struct glspv_pp *pp);

// Appends the following pass-through tokens to the output until it has `end` tokens. This is the
// fast path of glspv_pp_get_next_token(), and handles nearly all tokens.
void glspv_pp_copy_passthrough_tokens(struct glspv_pp *pp, uint32_t end);

[[noreturn]] void glspv_pp_fail_at_token_limit(struct glspv_pp *pp,
                                               const struct glspv_token *loc_token);

// Counts `tokens` against the token limit.
static inline void glspv_pp_count_tokens(struct glspv_pp *pp, const struct glspv_token *loc_token,
                                         uint64_t tokens)
{
    pp->token_count += tokens;
    if (pp->token_count > pp->ctx->limits.tokens)
        glspv_pp_fail_at_token_limit(pp, loc_token);
}

// The slow path of glspv_pp_reserve_tokens().
void glspv_pp_grow_token_list(struct glspv_pp *pp, glspv_token_list *list, uint32_t extra_count);

// Ensures that `list` has capacity for `extra_count` more tokens, and returns the first of them,
// uninitialized.
static inline struct glspv_token *
glspv_pp_reserve_tokens(struct glspv_pp *pp, glspv_token_list *list, uint32_t extra_count)
{
    if (list->capacity - list->count < extra_count)
        glspv_pp_grow_token_list(pp, list, extra_count);
    return list->items + list->count;
}

#endif
