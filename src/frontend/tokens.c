// Source locations of tokens, and diagnostics at them.
#include "frontend/tokens.h"
#include "frontend/characters.h"
#include "support/diagnostics.h"
#include "support/text.h"

void glspv_vreport_at(const struct glspv_tokens *tokens, enum glspv_severity severity,
                      const struct glspv_token *token, const char *format, va_list arguments)
{
    struct glspv_context *ctx = tokens->ctx;
    struct glspv_loc loc = glspv_get_token_location(tokens, token);
    const struct glspv_file *file = &ctx->files.items[tokens->regions.items[token->region].file];
    if (ctx->indexer) // editors show physical lines
        loc = (struct glspv_loc){file->name, token->line, token->column};
    glspv_report_diagnostic_in_file(ctx, severity, &loc, file, token->line, format, arguments);
}

void glspv_report_at(const struct glspv_tokens *tokens, enum glspv_severity severity,
                     const struct glspv_token *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    glspv_vreport_at(tokens, severity, token, format, arguments);
    va_end(arguments);
}

// A directive fails with its own syntax error, whose cause may be an invisible character. Strings,
// file names and comments may contain any character, so the search stops where one could begin.
static void report_invalid_character(const struct glspv_tokens *tokens,
                                     const struct glspv_token *token)
{
    const char *at = tokens->ctx->files.items[tokens->regions.items[token->region].file].text;
    for (uint32_t line = 1; line < token->line && *at; at++)
        line += *at == '\n';
    struct glspv_token position = *token;
    for (position.column = 1; *at && !strchr("\n\"</", *at); at++, position.column++) {
        if (*at & 0x80) {
            glspv_report_at(tokens, GLSPV_SEVERITY_NOTE, &position, "%s",
                            glspv_describe_invalid_character(tokens->ctx, at));
            return;
        }
    }
}

void glspv_fail_at(const struct glspv_tokens *tokens, const struct glspv_token *token,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    glspv_vreport_at(tokens, GLSPV_SEVERITY_ERROR, token, format, arguments);
    va_end(arguments);
    // These two already name the character, or quote text that may contain any.
    const char *message = GLSPV_LAST(tokens->ctx->diagnostics)->message;
    if (!glspv_starts_with(message, "invalid ") && !glspv_starts_with(message, "#error"))
        report_invalid_character(tokens, token);
    glspv_abort_compilation(tokens->ctx, GLSPV_ERROR_SOURCE);
}

const uint8_t glspv_operator_precedences[GLSPV_TOKEN_KIND_COUNT] = {
    [GLSPV_TOKEN_OR] = 1,
    [GLSPV_TOKEN_XOR] = 2,
    [GLSPV_TOKEN_AND] = 3,
    ['|'] = 4,
    ['^'] = 5,
    ['&'] = 6,
    [GLSPV_TOKEN_EQ] = 7,
    [GLSPV_TOKEN_NE] = 7,
    ['<'] = 8,
    ['>'] = 8,
    [GLSPV_TOKEN_LE] = 8,
    [GLSPV_TOKEN_GE] = 8,
    [GLSPV_TOKEN_LEFT] = 9,
    [GLSPV_TOKEN_RIGHT] = 9,
    ['+'] = 10,
    ['-'] = 10,
    ['*'] = 11,
    ['/'] = 11,
    ['%'] = 11,
};
