// A source after preprocessing: all of its tokens, and the directives that the parser must see.
#ifndef GLSPV_FRONTEND_TOKENS_H
#define GLSPV_FRONTEND_TOKENS_H

#include "frontend/language.h"

#ifdef __cplusplus
extern "C" {
#endif

// A token of one character has that character as its kind.
enum {
    GLSPV_TOKEN_END = 0,
    GLSPV_TOKEN_IDENTIFIER = 128,
    GLSPV_TOKEN_STRING,
    GLSPV_TOKEN_INVALID, // a malformed number or string, or bytes outside GLSL's character set

    GLSPV_TOKEN_INT,
    GLSPV_TOKEN_UINT,
    GLSPV_TOKEN_INT16,
    GLSPV_TOKEN_UINT16,
    GLSPV_TOKEN_INT64,
    GLSPV_TOKEN_UINT64,
    GLSPV_TOKEN_E2M1,
    GLSPV_TOKEN_E3M2,
    GLSPV_TOKEN_E2M3,
    GLSPV_TOKEN_UE8M0,
    GLSPV_TOKEN_MXINT8,
    GLSPV_TOKEN_FLOAT16,
    GLSPV_TOKEN_FLOAT,
    GLSPV_TOKEN_DOUBLE,

    GLSPV_TOKEN_ADD_ASSIGN,
    GLSPV_TOKEN_SUB_ASSIGN,
    GLSPV_TOKEN_MUL_ASSIGN,
    GLSPV_TOKEN_DIV_ASSIGN,
    GLSPV_TOKEN_MOD_ASSIGN,
    GLSPV_TOKEN_LEFT_ASSIGN,
    GLSPV_TOKEN_RIGHT_ASSIGN,
    GLSPV_TOKEN_AND_ASSIGN,
    GLSPV_TOKEN_OR_ASSIGN,
    GLSPV_TOKEN_XOR_ASSIGN,
    GLSPV_TOKEN_LEFT,
    GLSPV_TOKEN_RIGHT,
    GLSPV_TOKEN_AND,
    GLSPV_TOKEN_OR,
    GLSPV_TOKEN_XOR,
    GLSPV_TOKEN_EQ,
    GLSPV_TOKEN_NE,
    GLSPV_TOKEN_LE,
    GLSPV_TOKEN_GE,
    GLSPV_TOKEN_INCREMENT,
    GLSPV_TOKEN_DECREMENT,
    GLSPV_TOKEN_PASTE,
    GLSPV_TOKEN_KIND_COUNT,
};

enum { GLSPV_MAX_TOKEN_LENGTH = 1024 }; // the minimum that GLSL ES requires
enum { GLSPV_MAX_WEBGL1_TOKEN_LENGTH = 256 };

// Flags of an identifier.
enum {
    GLSPV_IDENTIFIER_USED = 1 << 0, // occurs in the preprocessed output
    // an error was reported for it; further ones are suppressed
    GLSPV_IDENTIFIER_DIAGNOSED = 1 << 1,
    GLSPV_IDENTIFIER_DEFINED_OPERATOR = 1 << 2,  // the preprocessor operator `defined`
    GLSPV_IDENTIFIER_DOUBLE_UNDERSCORE = 1 << 3, // it contains "__", and so is reserved
    GLSPV_WORD_ROUNDED = 1 << 4,           // a float literal that has another value as a double
    GLSPV_IDENTIFIER_PASSTHROUGH = 1 << 5, // it is used, and is not currently the name of a macro
};

// An interned spelling with its macro, keyword, value and declarations. Tokens with the same
// spelling share one. Those of operators and punctuators are constant, and are in no hash table.
struct glspv_identifier {
    const char *text;
    uint32_t length, hash;
    uint8_t kind, flags;
    uint8_t directive_name; // a glspv_directive_name, set when it first follows a '#'
    uint8_t keyword_kind;   // set by the parser if it is that keyword throughout the source
    uint32_t list_marker;   // detects duplicates among macro parameters or struct members
    union {
        struct glspv_macro_definition *macro; // of an identifier, or NULL
        uint64_t bits;                        // of a number, as in a constant of its type
        const char *string;                   // without quotes and escapes
        const char *error_message;            // of an invalid token
    };
    const struct glspv_keyword *keyword;     // of any version, set on first use; or NULL
    struct glspv_symbol *symbol;             // its innermost declaration, other than a function's
    struct glspv_overload_set *overload_set; // the functions with this name, set on first lookup
};

enum {
    GLSPV_AFTER_SPACE = 1 << 0,
    GLSPV_STARTS_LINE = 1 << 1,
    GLSPV_EXPANSION_DISABLED = 1 << 2, // it occurred within the expansion of its own macro
    GLSPV_CONDITIONAL = 1 << 3,        // occurs between #if and #endif
    GLSPV_FROM_ARGUMENT = 1 << 4,      // it results from the expansion of a macro argument

    // With an indexer, the flags from this bit on number a token of a macro's body, from 1.
    GLSPV_BODY_TOKEN_SHIFT = 10,
};

// A token from a macro body has the source location of the macro invocation.
struct glspv_token {
    struct glspv_identifier *identifier;
    uint32_t region;
    uint32_t line, column; // the physical line in the file, ignoring #line
    uint32_t flags;
};

typedef GLSPV_LIST(struct glspv_token) glspv_token_list;

// A range of a file that begins at its start or at a #line directive.
struct glspv_region {
    const char *name;
    uint32_t file;        // in the context's list
    uint32_t line_offset; // added to the physical line number
    int32_t number;       // the value of __FILE__
};

enum glspv_directive_kind {
    GLSPV_DIRECTIVE_VERSION,
    GLSPV_DIRECTIVE_EXTENSION, // `operands` are the name, a colon and the behavior
    GLSPV_DIRECTIVE_PRAGMA,
    GLSPV_DIRECTIVE_LINE,        // `next` is the location of the following line
    GLSPV_DIRECTIVE_FILE_CHANGE, // an included file starts or ends; `next` is where lexing resumes
};

struct glspv_directive {
    enum glspv_directive_kind kind;
    uint32_t position; // the number of tokens before it
    struct glspv_token loc_token, next;
    glspv_token_list operands;
};

struct glspv_tokens {
    struct glspv_context *ctx;
    struct glspv_language language; // as declared by the source
    bool depends_on_stage;          // a macro such as GL_FRAGMENT_SHADER was looked up
    glspv_token_list list;          // followed by a GLSPV_TOKEN_END, which isn't counted
    GLSPV_LIST(struct glspv_directive) directives;
    GLSPV_LIST(struct glspv_region) regions; // the first is the start of the main source

    struct glspv_identifier **identifiers; // a hash table
    uint32_t identifier_count, identifier_capacity;
};

// Returns the interned entry for `text`, which is an identifier or a number.
struct glspv_identifier *glspv_intern_identifier(struct glspv_tokens *tokens, const char *text);

static inline bool glspv_has_spelling(const struct glspv_token *token, const char *text)
{
    return strcmp(token->identifier->text, text) == 0;
}

static inline struct glspv_loc glspv_get_token_location(const struct glspv_tokens *tokens,
                                                        const struct glspv_token *token)
{
    const struct glspv_region *region = &tokens->regions.items[token->region];
    return (struct glspv_loc){region->name, token->line + region->line_offset, token->column};
}

// Like glspv_report_diagnostic() and glspv_raise_error(), but quote the correct source line after a
// #line too.
[[gnu::cold]] void glspv_report_at(const struct glspv_tokens *tokens, enum glspv_severity severity,
                                   const struct glspv_token *token, const char *format, ...)
    GLSPV_PRINTF(4, 5);
[[noreturn, gnu::cold]] void glspv_fail_at(const struct glspv_tokens *tokens,
                                           const struct glspv_token *token, const char *format, ...)
    GLSPV_PRINTF(3, 4);

void glspv_vreport_at(const struct glspv_tokens *tokens, enum glspv_severity severity,
                      const struct glspv_token *token, const char *format, va_list arguments);

extern const uint8_t glspv_operator_precedences[GLSPV_TOKEN_KIND_COUNT];

// Returns the precedence of the binary operator `kind`, from 1 for `||`; 0 for any other token.
static inline int glspv_get_operator_precedence(int kind)
{
    return glspv_operator_precedences[kind];
}

#ifdef __cplusplus
}
#endif

#endif
