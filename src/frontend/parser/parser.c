// Reading tokens, recovering from syntax errors, and the translation unit.
#include "frontend/parser/parser.h"
#include "frontend/indexer/indexer.h"
#include "frontend/parser/grammar.h"
#include "frontend/warnings.h"

static const struct glspv_token *get_end_token(const struct glspv_parser *parser)
{
    return parser->tokens->list.items + parser->tokens->list.count;
}

void glspv_apply_pending_directives(struct glspv_parser *parser)
{
    const struct glspv_tokens *tokens = parser->tokens;
    for (parser->directive_token = nullptr; parser->next_directive < tokens->directives.count;
         parser->next_directive++) {
        const struct glspv_directive *directive = &tokens->directives.items[parser->next_directive];
        if (tokens->list.items + directive->position > parser->token) {
            parser->directive_token = tokens->list.items + directive->position;
            return;
        }
        glspv_apply_directive(parser->sema, directive);
    }
}

struct glspv_node *glspv_report_syntax_error(struct glspv_parser *parser, const char *expected)
{
    const struct glspv_token *token = parser->token,
                             *previous = token > parser->tokens->list.items ? token - 1 : token;
    if (parser->error_token)
        return glspv_build_error_node(parser->sema);
    parser->error_token = token;
    parser->token = get_end_token(parser);

    // A missing token is reported right after the previous token.
    struct glspv_token after = *previous;
    after.column += previous->identifier->length;
    bool new_line = previous->line != token->line || previous->region != token->region;
    if (token == get_end_token(parser))
        return glspv_report_error(parser->sema, &after,
                                  "syntax error: expected %s before the end of the file", expected);
    bool missing = strchr(expected, ';') && (new_line || token->identifier->kind == '}');
    return glspv_report_error(parser->sema, missing ? &after : token,
                              "syntax error: expected %s before '%s'", expected,
                              token->identifier->text);
}

void glspv_report_missing_token(struct glspv_parser *parser, char kind)
{
    glspv_report_syntax_error(parser, (const char[]){'\'', kind, '\'', '\0'});
}

const struct glspv_token *glspv_expect_name(struct glspv_parser *parser)
{
    const struct glspv_keyword *keyword = parser->token->identifier->keyword;
    if (glspv_peek_token_kind(parser) == GLSPV_TOKEN_IDENTIFIER &&
        (!keyword || !glspv_get_keyword_kind(parser, parser->token)))
        return glspv_consume_token(parser);
    glspv_report_syntax_error(parser, "a name");
    return nullptr;
}

// Skips past the statement's `;` or a `}` that closes a brace opened in the statement, or stops
// before the `}` of the enclosing list.
void glspv_recover_from_syntax_error(struct glspv_parser *parser, const struct glspv_token *start)
{
    const struct glspv_token *error = parser->error_token, *token = start;
    if (error == get_end_token(parser))
        return;
    for (int braces = 0, parentheses = 0; token < get_end_token(parser); token++) {
        int kind = token->identifier->kind;
        braces += (kind == '{') - (kind == '}');
        parentheses = kind == '{' || kind == '}' ? 0 : parentheses + (kind == '(') - (kind == ')');
        if (braces < 0 && token > start)
            break;
        bool in_for = parentheses > 0 && glspv_get_keyword_kind(parser, start) == GLSPV_KEYWORD_FOR;
        if (token >= error && braces <= 0 &&
            ((kind == ';' && !in_for) || (kind == '}' && token[1].identifier->kind != ';'))) {
            token++;
            break;
        }
    }
    parser->token = token;
    parser->error_token = nullptr;
    glspv_apply_pending_directives(parser);
}

static bool is_precision_keyword(const struct glspv_keyword *keyword)
{
    return keyword->kind == GLSPV_KEYWORD_PRECISION ||
           keyword->kind == GLSPV_KEYWORD_DEFAULT_PRECISION;
}

// Returns true if no #extension and no position in the source can affect `keyword`.
static bool is_unconditional_keyword(const struct glspv_dialect_state *dialect,
                                     const struct glspv_keyword *keyword)
{
    return glspv_is_available_without_extension(dialect, &keyword->availability) &&
           (!keyword->extra_requirement ||
            glspv_is_available_without_extension(dialect, keyword->extra_requirement)) &&
           (!is_precision_keyword(keyword) ||
            glspv_is_available_without_extension(
                dialect, &glspv_features[GLSPV_PRECISION_QUALIFIERS].availability));
}

// A keyword of another version is an identifier, unless no identifier is valid at its position.
// Then it is treated as the keyword, so that the error can name the required version.
enum glspv_keyword_kind glspv_resolve_keyword(const struct glspv_parser *parser,
                                              const struct glspv_token *token)
{
    const struct glspv_dialect_state *dialect = &parser->sema->source.dialect;
    const struct glspv_keyword *keyword = token->identifier->keyword;
    if (is_unconditional_keyword(dialect, keyword))
        return token->identifier->keyword_kind = keyword->kind;
    int next = token[1].identifier->kind;
    // Drivers allow a name such as `sample` even if an enabled extension makes it a qualifier.
    bool is_name =
        (keyword->kind == GLSPV_KEYWORD_AUXILIARY || keyword->kind == GLSPV_KEYWORD_PRECISE) &&
        next != GLSPV_TOKEN_IDENTIFIER && glspv_is_lenient(parser->sema) &&
        !glspv_is_available_in_version(dialect, &keyword->availability);
    if (!is_name && glspv_is_available_in_language(dialect, &keyword->availability) &&
        (!keyword->extra_requirement ||
         glspv_is_available_in_language(dialect, keyword->extra_requirement)))
        return keyword->kind;
    bool misplaced = keyword->kind == GLSPV_KEYWORD_LAYOUT
                         ? next == '(' &&
                               !(token->identifier->overload_set &&
                                 token->identifier->overload_set->overloads.count) &&
                               (token == parser->tokens->list.items ||
                                !glspv_is_type_start((struct glspv_parser *)parser, token - 1))
                         : next == GLSPV_TOKEN_IDENTIFIER;
    return misplaced && !token->identifier->symbol && keyword->kind != GLSPV_KEYWORD_RESERVED
               ? keyword->kind
               : GLSPV_KEYWORD_NONE;
}

void glspv_require_keyword(struct glspv_parser *parser)
{
    const struct glspv_keyword *keyword = parser->token->identifier->keyword;
    if (is_precision_keyword(keyword))
        glspv_require_feature(parser->sema, parser->token, GLSPV_PRECISION_QUALIFIERS);
    else if (keyword->kind != GLSPV_KEYWORD_LAYOUT) // each layout qualifier is checked separately
        glspv_require_availability(parser->sema, parser->token, &keyword->availability,
                                   keyword->text);
    if (keyword->extra_requirement)
        glspv_require_availability(parser->sema, parser->token, keyword->extra_requirement,
                                   keyword->text);
}

void glspv_fail_at_nesting_limit(struct glspv_parser *parser)
{
    glspv_fail_at(parser->tokens, parser->token - 1,
                  "statements and brackets are nested deeper than the limit of %u",
                  parser->sema->ctx->limits.nesting_depth);
}

static void parse_translation_unit(struct glspv_sema *sema, const struct glspv_tokens *tokens)
{
    struct glspv_parser parser_state = {.sema = sema,
                                        .tokens = tokens,
                                        .token = tokens->list.items},
                        *parser = &parser_state;
    glspv_begin_source(sema, tokens);
    glspv_index_token(sema->ctx, GLSPV_INDEX_LANGUAGE, nullptr, &sema->source.dialect);
    glspv_apply_pending_directives(parser);
    while (glspv_peek_token_kind(parser) != GLSPV_TOKEN_END) {
        const struct glspv_token *start = parser->token;
        sema->diagnostics.suppress_errors = false;
        if (glspv_peek_token_kind(parser) != ';')
            glspv_parse_declaration(parser);
        else
            glspv_require_feature(sema, glspv_consume_token(parser), GLSPV_EMPTY_DECLARATIONS);
        for (uint32_t i = 0; i < parser->stack.count; i++)
            GLSPV_PUSH(sema->ctx, sema->declarations.initializers, parser->stack.items[i]);
        parser->stack.count = 0;
        if (parser->error_token)
            glspv_recover_from_syntax_error(parser, start);
    }
    glspv_end_source(sema);
}

struct glspv_unit *glspv_parse_sources(struct glspv_context *ctx,
                                       struct glspv_tokens *const *sources, size_t count,
                                       const struct glspv_resources *resources, bool is_whole_stage)
{
    struct glspv_sema *sema = GLSPV_NEW(ctx, struct glspv_sema, 1);
    struct glspv_warning_reporter *reporter = glspv_create_warning_reporter(ctx, sources, count);
    sema->ctx = ctx;
    sema->analysis = glspv_get_analysis(reporter);
    sema->resources = resources;
    sema->stage.source_count = count;
    sema->unit = glspv_create_unit(ctx, sources[0]->language.stage);
    for (size_t i = 0; i < count; i++)
        parse_translation_unit(sema, sources[i]);
    glspv_end_stage(sema, is_whole_stage);
    if (reporter)
        glspv_report_warnings(reporter, sema->unit);
    return sema->unit;
}
