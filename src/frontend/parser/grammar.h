// State and functions shared by the files of the parser (GLSL 4.60, chapter 9).
//
// After a syntax error the parser sees only end of file, so every function returns up to the
// enclosing list of statements or declarations, which skips to the next `;` or `}` and resumes.
#ifndef GLSPV_FRONTEND_PARSER_GRAMMAR_H
#define GLSPV_FRONTEND_PARSER_GRAMMAR_H

#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/statements/statements.h"

struct glspv_parser {
    struct glspv_sema *sema;
    const struct glspv_tokens *tokens;
    const struct glspv_token *token; // the next token
    // the next token that is preceded by directives, or the end
    const struct glspv_token *directive_token;
    const struct glspv_token *error_token; // the token of a pending syntax error, or NULL
    uint32_t next_directive;               // index of the next directive to apply
    uint32_t nesting_depth;                // of brackets and statements
    uint32_t operator_depth;               // operators whose right operand is being parsed
    uint32_t struct_depth;
    glspv_node_list stack; // the children parsed so far for all unfinished lists
};

// parser.c

void glspv_apply_pending_directives(struct glspv_parser *parser);

static inline int glspv_peek_token_kind(const struct glspv_parser *parser)
{
    return parser->token->identifier->kind;
}

// The kind of the token after the next one.
static inline int glspv_peek_second_token_kind(const struct glspv_parser *parser)
{
    return glspv_peek_token_kind(parser) == GLSPV_TOKEN_END ? GLSPV_TOKEN_END
                                                            : parser->token[1].identifier->kind;
}

// Returns the next token, and moves past it unless it is the end.
static inline const struct glspv_token *glspv_consume_token(struct glspv_parser *parser)
{
    const struct glspv_token *token = parser->token;
    if (token->identifier->kind != GLSPV_TOKEN_END && ++parser->token == parser->directive_token)
        glspv_apply_pending_directives(parser);
    return token;
}

static inline bool glspv_accept_token(struct glspv_parser *parser, int kind)
{
    bool found = glspv_peek_token_kind(parser) == kind;
    if (found)
        glspv_consume_token(parser);
    return found;
}

// Reports that the next token isn't `expected`, and returns an error node.
[[gnu::cold]] struct glspv_node *glspv_report_syntax_error(struct glspv_parser *parser,
                                                           const char *expected);

// Reports that the next token isn't the punctuator `kind`.
[[gnu::cold]] void glspv_report_missing_token(struct glspv_parser *parser, char kind);

// Each consumes the next token if it matches, and reports a syntax error otherwise.
static inline bool glspv_expect_token(struct glspv_parser *parser, char kind)
{
    bool found = glspv_accept_token(parser, kind);
    if (!found)
        glspv_report_missing_token(parser, kind);
    return found;
}
const struct glspv_token *glspv_expect_name(struct glspv_parser *parser);

// Resumes after a syntax error in the statement or declaration that began at `start`.
[[gnu::cold]] void glspv_recover_from_syntax_error(struct glspv_parser *parser,
                                                   const struct glspv_token *start);

// Returns the keyword kind of `token` in the current context, or GLSPV_KEYWORD_NONE.
enum glspv_keyword_kind glspv_resolve_keyword(const struct glspv_parser *parser,
                                              const struct glspv_token *token);
static inline enum glspv_keyword_kind glspv_get_keyword_kind(const struct glspv_parser *parser,
                                                             const struct glspv_token *token)
{
    const struct glspv_identifier *identifier = token->identifier;
    return identifier->keyword_kind || !identifier->keyword ? identifier->keyword_kind
                                                            : glspv_resolve_keyword(parser, token);
}

// Checks that the keyword that is the next token is available.
void glspv_require_keyword(struct glspv_parser *parser);

// Consumes a keyword, and checks its availability.
static inline const struct glspv_token *glspv_consume_keyword(struct glspv_parser *parser)
{
    if (!parser->token->identifier->keyword_kind)
        glspv_require_keyword(parser);
    return glspv_consume_token(parser);
}

// Returns true if the next tokens are `void)`.
static inline bool glspv_is_void_list(const struct glspv_parser *parser)
{
    return parser->token->identifier->keyword && glspv_peek_second_token_kind(parser) == ')' &&
           glspv_has_spelling(parser->token, "void");
}

[[noreturn]] void glspv_fail_at_nesting_limit(struct glspv_parser *parser);

// Increments `nesting_depth` and checks it against the limit. The caller decrements it.
static inline void glspv_enter_nesting_level(struct glspv_parser *parser)
{
    if (++parser->nesting_depth > parser->sema->ctx->limits.nesting_depth)
        glspv_fail_at_nesting_limit(parser);
}

static inline void glspv_push_node(struct glspv_parser *parser, struct glspv_node *node)
{
    GLSPV_PUSH(parser->sema->ctx, parser->stack, node);
}

// expressions.c

struct glspv_node *glspv_parse_expression(struct glspv_parser *parser);
struct glspv_node *glspv_parse_assignment(struct glspv_parser *parser);
struct glspv_node *glspv_parse_conditional(struct glspv_parser *parser);

// An expression that ends at a `>`, as among a type's parameters.
struct glspv_node *glspv_parse_type_argument(struct glspv_parser *parser);

// An expression, or a list in braces for an object of this type.
struct glspv_node *glspv_parse_initializer(struct glspv_parser *parser,
                                           const struct glspv_type *type);

// specifiers.c

static inline bool glspv_is_qualifier(enum glspv_keyword_kind kind)
{
    return kind >= GLSPV_KEYWORD_PRECISE && kind <= GLSPV_KEYWORD_INTRINSIC;
}

bool glspv_is_type_start(struct glspv_parser *parser, const struct glspv_token *token);
void glspv_parse_qualifiers(struct glspv_parser *parser, struct glspv_specifiers *specifiers);

// Parses a type with any array dimensions after it.
const struct glspv_type *glspv_parse_type(struct glspv_parser *parser);

// The same for a parameter or a member, where the grammar of ESSL 1.00 has `vec3[2] name` too.
const struct glspv_type *glspv_parse_field_type(struct glspv_parser *parser);
const struct glspv_type *glspv_parse_dimensions(struct glspv_parser *parser,
                                                const struct glspv_type *element);

// Returns an empty list with capacity for the members or parameters from the next token up to
// `closing`. A field is large, so growing the list would be slow.
glspv_field_list glspv_create_field_list(struct glspv_parser *parser, char closing);

// Returns the zeroed entry after the last of `fields`, which the caller then counts.
struct glspv_field *glspv_reserve_field(struct glspv_parser *parser, glspv_field_list *fields);

// The members of a struct or a block, with their braces.
glspv_field_list glspv_parse_fields(struct glspv_parser *parser);

// intrinsics.c: GL_EXT_spirv_intrinsics.

void glspv_parse_intrinsic_qualifier(struct glspv_parser *parser,
                                     struct glspv_specifiers *specifiers);
const struct glspv_type *glspv_parse_intrinsic_type(struct glspv_parser *parser);

// declarations.c

bool glspv_is_declaration_start(struct glspv_parser *parser);

// The token after the brackets that follow a type, as in `float[2] a` or `coopmat<...>(x)`.
const struct glspv_token *glspv_skip_type(struct glspv_parser *parser,
                                          const struct glspv_token *token);

// Pushes the resulting statements onto `stack`.
void glspv_parse_declaration(struct glspv_parser *parser);

// A loop's condition, which may declare a variable.
struct glspv_node *glspv_parse_condition(struct glspv_parser *parser);

// statements.c

static inline bool glspv_is_attribute_start(const struct glspv_parser *parser)
{
    return glspv_peek_token_kind(parser) == '[' && glspv_peek_second_token_kind(parser) == '[';
}

// The slow path of glspv_parse_attributes().
glspv_attribute_list glspv_parse_attribute_lists(struct glspv_parser *parser);

// Parses any number of `[[...]]`.
static inline glspv_attribute_list glspv_parse_attributes(struct glspv_parser *parser)
{
    return glspv_is_attribute_start(parser) ? glspv_parse_attribute_lists(parser)
                                            : (glspv_attribute_list){};
}

// Parses `{ ... }` in the current scope.
struct glspv_node *glspv_parse_block(struct glspv_parser *parser);

#endif
