// Scans a file's text up to the cursor. The statement that is being typed is rarely complete, so
// completion and signature help can't rely on the parser for its structure.
#include "analysis/index/index.h"

struct bracket {
    struct glspv_span callee, first_argument;
    uint32_t argument_index;
};

struct scanner {
    struct glspv_cursor_context context;
    GLSPV_LIST(struct bracket) brackets;
};

bool glspv_has_span_text(struct glspv_span span, const char *text)
{
    return span.file && span.length == strlen(text) &&
           strncmp(glspv_get_span_text(span), text, span.length) == 0;
}

static void scan_token(struct glspv_context *ctx, struct scanner *scanner, struct glspv_span token,
                       char first)
{
    struct glspv_span previous = scanner->context.previous;
    struct bracket *innermost = scanner->brackets.count ? &GLSPV_LAST(scanner->brackets) : nullptr;
    if (innermost && !innermost->first_argument.file)
        innermost->first_argument = token;
    if (first == '(' || first == '[') {
        bool is_call = first == '(' && previous.file &&
                       glspv_is_name_character(*glspv_get_span_text(previous));
        GLSPV_PUSH(ctx, scanner->brackets,
                   (struct bracket){.callee = is_call ? previous : (struct glspv_span){}});
    } else if (innermost && (first == ')' || first == ']')) {
        scanner->brackets.count--;
    } else if (innermost && first == ',') {
        innermost->argument_index++;
    } else if (first == ';' || first == '{' || first == '}') {
        scanner->brackets.count = 0;
    } else if (first == '#' && previous.line != token.line) {
        scanner->context.directive = token;
    }
    scanner->context.previous = token;
}

// Returns the end of the comment that starts at `text`, or `text` if none does.
static const char *skip_comment(const char *text)
{
    if (text[0] != '/' || (text[1] != '/' && text[1] != '*'))
        return text;
    // As in the indexer's recovery, an unterminated comment ends with its line.
    const char *end = text[1] == '*' ? strstr(text + 2, "*/") : nullptr;
    return end ? end + 2 : text + strcspn(text, "\n");
}

struct glspv_cursor_context glspv_scan_to_cursor(const struct glspv_query *query)
{
    const struct glspv_index_file *file = query->cursor.file;
    const char *cursor = glspv_get_span_text(query->cursor), *end = cursor;
    while (end > file->text && glspv_is_name_character(end[-1]))
        end--;
    struct scanner scanner = {.context.prefix = query->cursor};
    scanner.context.prefix.length = (uint32_t)(cursor - end);
    scanner.context.prefix.column -= scanner.context.prefix.length;
    uint32_t line = 1;
    for (const char *text = file->text, *next; text < end; text = next) {
        next = skip_comment(text);
        if (next > text) {
            scanner.context.is_in_comment = cursor < next || (cursor == next && text[1] == '/');
            continue;
        }
        for (next++; glspv_is_name_character(*text) && glspv_is_name_character(*next);)
            next++;
        if ((unsigned char)*text <= ' ')
            continue;
        uint32_t offset = (uint32_t)(text - file->text);
        while (file->line_offsets.items[line] <= offset)
            line++;
        uint32_t column = offset - file->line_offsets.items[line - 1] + 1;
        scan_token(query->ctx, &scanner,
                   (struct glspv_span){file, line, column, (uint32_t)(next - text)}, *text);
    }
    if (scanner.context.directive.line != query->cursor.line)
        scanner.context.directive = (struct glspv_span){};
    while (scanner.brackets.count && !GLSPV_LAST(scanner.brackets).callee.file)
        scanner.brackets.count--;
    if (scanner.brackets.count) {
        scanner.context.callee = GLSPV_LAST(scanner.brackets).callee;
        scanner.context.first_argument = GLSPV_LAST(scanner.brackets).first_argument;
        scanner.context.argument_index = GLSPV_LAST(scanner.brackets).argument_index;
    }
    return scanner.context;
}
