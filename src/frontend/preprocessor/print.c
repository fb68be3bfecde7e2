// Prints tokens as text. Each token stays on its line, so that the text produces the same
// diagnostics.
#include "frontend/builtins/keywords.h"
#include "frontend/preprocessor/state.h"

struct printer {
    const struct glspv_tokens *tokens;
    glspv_string text;
    uint32_t file, line;
    uint32_t resume; // the source line at which the options' preamble was inserted
    const struct glspv_identifier *last; // on this line, or NULL
    bool after_directive;
    const uint32_t *source_numbers; // by file index, for the option `portable_text`; else NULL
};

static void append_text(struct printer *printer, const char *text)
{
    glspv_append_string(printer->tokens->ctx, &printer->text, text);
}

static void start_new_line(struct printer *printer)
{
    append_text(printer, "\n");
    printer->line++;
    printer->last = nullptr;
    printer->after_directive = false;
}

static void end_line(struct printer *printer)
{
    if (printer->last || printer->after_directive)
        start_new_line(printer);
}

// An #include records its own file change, so any other change is to or from the options' preamble.
static void move_to_token(struct printer *printer, const struct glspv_token *token)
{
    const struct glspv_tokens *tokens = printer->tokens;
    uint32_t file = tokens->regions.items[token->region].file;
    if (file != printer->file) {
        end_line(printer);
        bool back = file == tokens->regions.items[0].file;
        printer->resume = back ? printer->resume : printer->line;
        printer->line = back ? printer->resume : token->line;
        printer->file = file;
    }
    while (printer->line < token->line)
        start_new_line(printer);
    if (printer->after_directive)
        start_new_line(printer);
}

static bool is_control_keyword(const struct glspv_identifier *identifier)
{
    enum glspv_keyword_kind kind =
        identifier->keyword ? identifier->keyword->kind : GLSPV_KEYWORD_NONE;
    return kind == GLSPV_KEYWORD_IF || kind == GLSPV_KEYWORD_FOR || kind == GLSPV_KEYWORD_WHILE ||
           kind == GLSPV_KEYWORD_SWITCH;
}

static bool needs_space(const struct glspv_identifier *last,
                        const struct glspv_identifier *identifier)
{
    if (identifier->kind == '(')
        return last->kind != GLSPV_TOKEN_IDENTIFIER || is_control_keyword(last);
    // `1 .x` is not `1.x`.
    if (identifier->kind == '.' && last->kind == GLSPV_TOKEN_INT)
        return true;
    static const bool joins_previous[GLSPV_TOKEN_KIND_COUNT] = {
        [';'] = true, [')'] = true, ['['] = true, [']'] = true, ['.'] = true, [','] = true};
    static const bool joins_next[GLSPV_TOKEN_KIND_COUNT] = {
        ['.'] = true, ['('] = true, ['['] = true};
    return !(joins_previous[identifier->kind] | joins_next[last->kind]);
}

static void print_token(struct printer *printer, const struct glspv_token *token)
{
    move_to_token(printer, token);
    const struct glspv_identifier *identifier = token->identifier;
    uint32_t space_count =
        printer->last ? needs_space(printer->last, identifier) : token->column - 1;
    char *spaces = glspv_extend_string(printer->tokens->ctx, &printer->text,
                                       (size_t)space_count + identifier->length);
    *spaces = ' '; // without a branch, since the spelling overwrites it where there is none
    if (space_count > 1)
        memset(spaces, ' ', space_count);
    memcpy(spaces + space_count, identifier->text, identifier->length);
    printer->last = identifier;
}

// `line` is the number that the next line is to have.
static void print_line_number(struct printer *printer, uint32_t line)
{
    glspv_append_format(
        printer->tokens->ctx, &printer->text, "#line %d",
        (int)(line - glspv_is_line_directive_self_numbered(&printer->tokens->language)));
}

static void print_file_change(struct printer *printer, const struct glspv_token *next)
{
    struct glspv_loc loc = glspv_get_token_location(printer->tokens, next);
    print_line_number(printer, loc.line);
    const struct glspv_region *region = &printer->tokens->regions.items[next->region];
    printer->file = region->file;
    if (printer->source_numbers)
        glspv_append_format(printer->tokens->ctx, &printer->text, " %u\n",
                            region->number ? (uint32_t)region->number
                                           : printer->source_numbers[region->file]);
    else
        glspv_append_format(printer->tokens->ctx, &printer->text, " \"%s\"\n", loc.file);
    printer->line = next->line;
}

static void print_operands(struct printer *printer, const struct glspv_directive *directive)
{
    const struct glspv_token *operands = directive->operands.items;
    for (uint32_t i = 0; i < directive->operands.count; i++) {
        if (printer->source_numbers && directive->kind == GLSPV_DIRECTIVE_LINE &&
            operands[i].identifier->text[0] == '"')
            continue;
        if (!i || directive->kind != GLSPV_DIRECTIVE_PRAGMA ||
            (operands[i - 1].identifier->kind > 127 && operands[i].identifier->kind > 127))
            append_text(printer, " ");
        append_text(printer, operands[i].identifier->text);
    }
    printer->after_directive = true;
}

// These extensions affect only preprocessing, and a GL driver may reject them.
static bool is_include_extension(const struct glspv_directive *directive)
{
    const struct glspv_token *name = directive->operands.items;
    return directive->kind == GLSPV_DIRECTIVE_EXTENSION &&
           (glspv_has_spelling(name, "GL_GOOGLE_include_directive") ||
            glspv_has_spelling(name, "GL_GOOGLE_cpp_style_line_directive") ||
            glspv_has_spelling(name, "GL_ARB_shading_language_include"));
}

static void print_directive(struct printer *printer, const struct glspv_directive *directive)
{
    if (printer->source_numbers && is_include_extension(directive))
        return;
    move_to_token(printer, &directive->loc_token);
    end_line(printer);
    if (directive->kind == GLSPV_DIRECTIVE_FILE_CHANGE) {
        print_file_change(printer, &directive->next);
        return;
    }
    if (directive->kind == GLSPV_DIRECTIVE_LINE)
        print_line_number(printer,
                          glspv_get_token_location(printer->tokens, &directive->next).line);
    else
        glspv_append_format(printer->tokens->ctx, &printer->text, "#%s",
                            directive->loc_token.identifier->text);
    print_operands(printer, directive);
}

static bool has_includes(const struct glspv_tokens *tokens)
{
    for (uint32_t i = 0; i < tokens->directives.count; i++)
        if (tokens->directives.items[i].kind == GLSPV_DIRECTIVE_FILE_CHANGE)
            return true;
    return false;
}

// The main source is 0, and the included files count from 1 in order of appearance.
static const uint32_t *assign_source_numbers(struct glspv_context *ctx)
{
    uint32_t *numbers = GLSPV_NEW(ctx, uint32_t, ctx->files.count);
    for (uint32_t i = 0, include_count = 0; i < ctx->files.count; i++)
        if (ctx->files.items[i].included)
            numbers[i] = ++include_count;
    return numbers;
}

const char *glspv_print_tokens(const struct glspv_tokens *tokens, size_t *length)
{
    struct printer printer = {.tokens = tokens, .file = tokens->regions.items[0].file, .line = 1};
    const struct glspv_directive *directives = tokens->directives.items;
    uint32_t next = 0;
    bool has_version = tokens->directives.count && directives->kind == GLSPV_DIRECTIVE_VERSION;
    if (tokens->ctx->options.portable_text) {
        printer.source_numbers = assign_source_numbers(tokens->ctx);
    } else if (has_includes(tokens)) {
        // Other compilers accept a file name in #line only with this extension.
        if (has_version) {
            printer.line = directives->loc_token.line;
            print_directive(&printer, &directives[next++]);
            start_new_line(&printer);
        }
        append_text(&printer, "#extension GL_GOOGLE_include_directive : enable\n");
        print_file_change(&printer, &(struct glspv_token){.line = 1});
    }
    for (uint32_t i = 0; i <= tokens->list.count; i++) {
        while (next < tokens->directives.count && directives[next].position == i)
            print_directive(&printer, &directives[next++]);
        if (i < tokens->list.count)
            print_token(&printer, &tokens->list.items[i]);
    }
    start_new_line(&printer);
    *length = printer.text.count;
    return printer.text.items;
}
