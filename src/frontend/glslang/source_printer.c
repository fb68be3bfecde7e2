// Prints tokens for glslang, and maps its line numbers back to tokens.
#include "frontend/glslang/source_printer.h"
#include "support/text.h"

#include <assert.h>
#include <strings.h>

struct source_printer {
    struct glspv_resource_enumerator *listing;
    const struct glspv_tokens *source;
    glspv_string text;
    GLSPV_LIST(const struct glspv_token *) brackets; // the anchor of each open bracket
};

static void end_line(struct source_printer *printer, const struct glspv_token *token)
{
    struct glspv_listed_line line = {printer->source, token, token};
    glspv_append_string(printer->listing->ctx, &printer->text, " \n");
    GLSPV_PUSH(printer->listing->ctx, printer->listing->lines, line);
}

static void print_line(struct source_printer *printer, const struct glspv_token *token,
                       const char *text)
{
    glspv_append_string(printer->listing->ctx, &printer->text, text);
    end_line(printer, token);
}

// The options may have chosen the version, so it isn't printed as it was written.
static void print_version(struct source_printer *printer)
{
    static const struct glspv_token start = {.line = 1, .column = 1};
    struct glspv_context *ctx = printer->listing->ctx;
    const struct glspv_language *language = &printer->source->language;
    glspv_append_format(ctx, &printer->text, "#version %d %s", language->version,
                        language->version == 100 ? "" : glspv_get_profile_name(language->profile));
    for (uint32_t i = 0; i < printer->listing->lines.count; i++)
        glspv_append_string(ctx, &printer->text, "\n");
    end_line(printer, &start);
}

static bool is_invariant_all(const struct glspv_directive *pragma)
{
    const struct glspv_token *operands = pragma->operands.items;
    return pragma->operands.count == 5 && glspv_has_spelling(operands, "STDGL") &&
           glspv_has_spelling(operands + 1, "invariant") && glspv_has_spelling(operands + 3, "all");
}

// glslang warns of `precise` as a use of GL_ARB_gpu_shader5 at an uninitialized source location,
// and may crash on its file name pointer. So that extension never keeps the behavior `warn`.
static void suppress_precise_warning(struct source_printer *printer,
                                     const struct glspv_token *operands)
{
    if (printer->source->language.profile != GLSPV_PROFILE_ES &&
        glspv_has_spelling(operands + 2, "warn") &&
        (glspv_has_spelling(operands, "all") || glspv_has_spelling(operands, "GL_ARB_gpu_shader5")))
        print_line(printer, operands, "#extension GL_ARB_gpu_shader5 : enable");
}

static void print_directive(struct source_printer *printer, const struct glspv_directive *directive)
{
    const struct glspv_token *operands = directive->operands.items;
    if (directive->kind == GLSPV_DIRECTIVE_PRAGMA)
        printer->listing->invariant_all |= is_invariant_all(directive);
    else if (directive->kind != GLSPV_DIRECTIVE_EXTENSION ||
             glspv_has_spelling(operands, "GL_ARB_shading_language_include"))
        return; // the preprocessor has handled it
    glspv_append_format(printer->listing->ctx, &printer->text, "#%s",
                        directive->loc_token.identifier->text);
    for (uint32_t i = 0; i < directive->operands.count; i++)
        glspv_append_format(printer->listing->ctx, &printer->text, " %s",
                            operands[i].identifier->text);
    end_line(printer, operands ? operands : &directive->loc_token);
    if (directive->kind == GLSPV_DIRECTIVE_EXTENSION && directive->operands.count == 3)
        suppress_precise_warning(printer, operands);
}

// glslang locates a call or a function at its closing parenthesis; diagnostics should point to its
// name.
static void track_brackets(struct source_printer *printer, const struct glspv_token *token)
{
    int kind = token->identifier->kind;
    if (kind == '(' || kind == '[' || kind == '{') {
        bool named = token > printer->source->list.items &&
                     token[-1].identifier->kind == GLSPV_TOKEN_IDENTIFIER &&
                     !token[-1].identifier->keyword;
        GLSPV_PUSH(printer->listing->ctx, printer->brackets, token - named);
    } else if ((kind == ')' || kind == ']' || kind == '}') && printer->brackets.count) {
        if (kind == ')')
            GLSPV_LAST(printer->listing->lines).anchor = GLSPV_LAST(printer->brackets);
        printer->brackets.count--;
    }
}

static void print_token(struct source_printer *printer, const struct glspv_token *token)
{
    struct glspv_resource_enumerator *listing = printer->listing;
    const struct glspv_identifier *identifier = token->identifier;
    // Inside an #if, glslang accepts a literal suffix without its extension.
    bool conditional = token->flags & GLSPV_CONDITIONAL && identifier->kind > GLSPV_TOKEN_INT &&
                       identifier->kind <= GLSPV_TOKEN_DOUBLE;
    if (conditional)
        print_line(printer, token, "#if 1");
    print_line(printer, token, identifier->text);
    if (conditional)
        print_line(printer, token, "#endif");
    track_brackets(printer, token);
    if (identifier->kind != GLSPV_TOKEN_IDENTIFIER || printer->brackets.count)
        return;
    void **line = glspv_map_get_or_insert_name(listing->ctx, &listing->globals, identifier->text);
    if (!*line)
        *line = glspv_copy_bytes(listing->ctx, &listing->lines.count, sizeof listing->lines.count);
}

static struct glspv_listed_source print_source(struct glspv_resource_enumerator *listing,
                                               const struct glspv_tokens *source)
{
    struct source_printer printer = {.listing = listing, .source = source};
    print_version(&printer);
    for (uint32_t i = 0, next = 0; i <= source->list.count; i++) {
        while (next < source->directives.count && source->directives.items[next].position == i)
            print_directive(&printer, &source->directives.items[next++]);
        if (i < source->list.count)
            print_token(&printer, &source->list.items[i]);
    }
    return (struct glspv_listed_source){printer.text.items, listing->lines.count};
}

const struct glspv_resource_enumerator *
glspv_print_source_listing(struct glspv_context *ctx, struct glspv_tokens *const *sources,
                           size_t count)
{
    struct glspv_resource_enumerator *listing = GLSPV_NEW(ctx, struct glspv_resource_enumerator, 1);
    listing->ctx = ctx;
    listing->language = sources[0]->language;
    listing->main_file = sources[0]->regions.items[0].name;
    listing->count = count;
    listing->sources = GLSPV_NEW(ctx, struct glspv_listed_source, count);
    for (size_t i = 0; i < count; i++)
        listing->sources[i] = print_source(listing, sources[i]);
    return listing;
}

const struct glspv_listed_line *
glspv_get_listed_line(const struct glspv_resource_enumerator *listing, int line)
{
    return line > 0 && (uint32_t)line <= listing->lines.count ? &listing->lines.items[line - 1]
                                                              : nullptr;
}

int glspv_find_global_line(const struct glspv_resource_enumerator *listing, const char *name)
{
    const uint32_t *line = glspv_map_get_name(&listing->globals, name);
    return line ? (int)*line : 0;
}

bool glspv_has_explicit_offset(const struct glspv_resource_enumerator *listing, int line)
{
    const struct glspv_listed_line *name = glspv_get_listed_line(listing, line);
    assert(name && "a member that has an offset was declared in the source");
    for (const struct glspv_token *token = name->token;
         token > name->source->list.items && token->identifier->kind != ';' &&
         token->identifier->kind != '{';
         token--)
        if (token->identifier->kind == '=' && strcasecmp(token[-1].identifier->text, "offset") == 0)
            return true;
    return false;
}
