// The symbol index of one source, and the queries of glspv/editor.h. The front end's indexer fills
// the index. A query only reads it, and allocates from a context of its own.
#ifndef GLSPV_ANALYSIS_INDEX_INDEX_H
#define GLSPV_ANALYSIS_INDEX_INDEX_H

#include "support/text.h"
#include "tree/tree.h"

#include <glspv/editor.h>

struct glspv_index_file {
    const char *name;
    const char *text; // every line ends with a line feed
    bool has_bom;
    bool is_virtual;                   // it contains the options' macros
    GLSPV_LIST(uint32_t) line_offsets; // of each line, and then the length of the text
    const struct glspv_index_file *includer;
    uint32_t include_line;
};

// Bytes within one line. `line` and `column` count from 1.
struct glspv_span {
    const struct glspv_index_file *file;
    uint32_t line, column, length;
};

typedef GLSPV_LIST(const char *) glspv_name_list;

struct glspv_index_symbol {
    enum glspv_name_kind kind;
    const char *name;
    struct glspv_span declaration;                // of its name; without a file for a built-in
    uint32_t name_token, first_token, last_token; // indexes of the declaration's tokens
    uint32_t scope_start, scope_end; // indexes of tokens; both are 0 for a name without a scope
    bool is_global, is_read_only;
    const struct glspv_type *type;             // NULL after an error
    const struct glspv_qualifiers *qualifiers; // of a variable or a member
    const struct glspv_node *value;            // of a constant
    const struct glspv_function *function;
    const struct glspv_overload *overload; // of a built-in function or a function-like macro
    const char *macro_text;                // the directive that defines a macro
    const struct glspv_type *container;    // of a member
    uint32_t member_index;
    GLSPV_LIST(const struct glspv_index_symbol *) members;
};

struct glspv_occurrence {
    struct glspv_span span; // where the name is spelled
    const struct glspv_index_symbol *symbol;
    const struct glspv_node *base; // of a member access, or NULL
    uint32_t token;                // 0 in a directive
    bool is_declaration;
    bool is_pasted; // `##` formed the name, so `span` has other text
};

// A token after preprocessing. One from a macro's body has the location of the invocation.
struct glspv_index_token {
    struct glspv_span span;
    const struct glspv_type *base_type; // of the operand before a `.`
};

enum glspv_builtin_set {
    GLSPV_BUILTIN_NAMES, // keywords, types, variables and functions
    GLSPV_BUILTIN_LAYOUTS,
    GLSPV_BUILTIN_EXTENSIONS,
};

typedef GLSPV_LIST(const struct glspv_completion *) glspv_completion_list;
typedef GLSPV_LIST(const struct glspv_overload *) glspv_signature_label_list;

struct glspv_index {
    enum glspv_encoding encoding;
    GLSPV_LIST(struct glspv_index_file *) files; // the first is the source
    GLSPV_LIST(struct glspv_index_token) tokens;
    GLSPV_LIST(struct glspv_index_symbol *) symbols; // those that the source declares
    GLSPV_LIST(struct glspv_occurrence) occurrences;

    // The built-ins of the source's version, stage and extensions. The functions take `language`.
    const void *language;
    void (*list_builtins)(struct glspv_context *ctx, const void *language,
                          enum glspv_builtin_set set, glspv_completion_list *list);
    // `sampler` is the type of the first argument if that is a sampler or an image, else NULL.
    void (*list_builtin_overloads)(struct glspv_context *ctx, const void *language,
                                   const char *name, const struct glspv_type *sampler,
                                   glspv_signature_label_list *list);
    bool (*is_reserved_word)(struct glspv_context *ctx, const void *language, const char *name);
};

struct glspv_query {
    struct glspv_context *ctx;
    const struct glspv_index *index;
    struct glspv_span cursor; // empty
    const char *new_name;     // of a rename
};

static inline bool glspv_is_name_character(char c)
{
    return (c >= '0' && c <= '9') || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

// positions.c

// Returns NULL if the index has no file `name`.
const struct glspv_index_file *glspv_find_index_file(const struct glspv_index *index,
                                                     const char *name);

// Returns the text at the start of `span`, which is clamped to its line and its file.
const char *glspv_get_span_text(struct glspv_span span);
struct glspv_span glspv_get_line_span(const struct glspv_index_file *file, uint32_t line);

// Convert between byte columns and the index's encoding.
struct glspv_range glspv_encode_span(const struct glspv_index *index, struct glspv_span span);
struct glspv_span glspv_decode_position(const struct glspv_index *index,
                                        const struct glspv_index_file *file,
                                        struct glspv_position position);

// Orders spans of one file by their start.
int glspv_compare_spans(struct glspv_span a, struct glspv_span b);

// Returns the occurrence that contains `cursor` or ends there, or NULL.
const struct glspv_occurrence *glspv_find_occurrence(const struct glspv_index *index,
                                                     struct glspv_span cursor);

// Returns the number of tokens that precede `cursor` in the preprocessed source.
uint32_t glspv_count_tokens_before(const struct glspv_index *index, struct glspv_span cursor);

static inline bool glspv_is_in_scope(const struct glspv_index_symbol *symbol, uint32_t token)
{
    return symbol->scope_end && symbol->scope_start <= token && token <= symbol->scope_end;
}

// descriptions.c

// Returns the overload with the label "`head`(`parameters`...)".
const struct glspv_overload *glspv_create_overload(struct glspv_context *ctx, const char *head,
                                                   glspv_name_list parameters);

// Returns the signature of a function, a function-like macro or a struct's constructor, else NULL.
const struct glspv_overload *glspv_get_symbol_overload(struct glspv_context *ctx,
                                                       const struct glspv_index_symbol *symbol);

// Returns the signature or the type of `symbol`, or "".
const char *glspv_format_symbol_detail(struct glspv_context *ctx,
                                       const struct glspv_index_symbol *symbol);
const char *glspv_format_declaration(struct glspv_context *ctx,
                                     const struct glspv_index_symbol *symbol);

// cursor.c

// What the text before a cursor implies. It does not depend on the source being well formed.
struct glspv_cursor_context {
    bool is_in_comment;
    struct glspv_span prefix;         // the part of a name before the cursor
    struct glspv_span previous;       // the token before `prefix`; without a file if there is none
    struct glspv_span directive;      // the `#` that starts the cursor's line, or without a file
    struct glspv_span callee;         // the name before the innermost unclosed `(` that has one
    struct glspv_span first_argument; // its first token
    uint32_t argument_index;
};

struct glspv_cursor_context glspv_scan_to_cursor(const struct glspv_query *query);
bool glspv_has_span_text(struct glspv_span span, const char *text);

// The queries. Each returns the result of the public function with a similar name.

const void *glspv_query_hover(const struct glspv_query *query);
const void *glspv_query_definition(const struct glspv_query *query);
const void *glspv_query_references(const struct glspv_query *query);
const void *glspv_query_rename(const struct glspv_query *query);
const void *glspv_query_completions(const struct glspv_query *query);
const void *glspv_query_signature_help(const struct glspv_query *query);
const void *glspv_query_outline(const struct glspv_query *query);

// completion.c

void glspv_add_completion(struct glspv_context *ctx, glspv_completion_list *list,
                          struct glspv_completion completion);

#endif
