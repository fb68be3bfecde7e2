// Recording diagnostics, and turning them into text:
//
//     In file included from blur.frag:3:
//     common.glsl:7:12: error: use of undeclared identifier 'colour'; did you mean 'color'?
//         7 |     return colour * 0.5;
//           |            ^
#include "support/diagnostics.h"
#include "support/text.h"

enum {
    MAX_WARNING_COUNT = 100,
    EXCERPT_RADIUS = 100, // bytes of a source line that are shown on either side of the caret
};

static const struct glspv_file *find_file(const struct glspv_context *ctx, const char *name)
{
    // Search backwards: sources may share a name, and the last is the one being compiled.
    for (uint32_t i = ctx->files.count; name && i--;)
        if (strcmp(ctx->files.items[i].name, name) == 0)
            return &ctx->files.items[i];
    return nullptr;
}

// Returns the file that contains `loc`, or NULL. Sets `*line` to the physical line, or to 0 if
// `loc->file` is a copy of a name, which identifies no #line directive.
static const struct glspv_file *find_physical_location(const struct glspv_context *ctx,
                                                       const struct glspv_loc *loc, uint32_t *line)
{
    *line = 0;
    if (!loc)
        return nullptr;
    for (uint32_t i = 0; i < ctx->line_mappings.count; i++) {
        const struct glspv_line_mapping *mapping = &ctx->line_mappings.items[i];
        if (mapping->name == loc->file) {
            *line = loc->line - mapping->line_offset;
            return &ctx->files.items[mapping->file];
        }
    }
    for (uint32_t i = 0; i < ctx->files.count; i++) {
        if (ctx->files.items[i].name == loc->file) {
            *line = loc->line;
            return &ctx->files.items[i];
        }
    }
    return find_file(ctx, loc->file);
}

static bool is_line_directive(const char *line)
{
    line += strspn(line, " \t");
    return *line == '#' && strncmp(line + 1 + strspn(line + 1, " \t"), "line", 4) == 0;
}

// Returns a copy of line `number` of `file`. If `exact` is false, `number` may come from a #line
// directive, so a file that contains one yields NULL.
static const char *copy_source_line(struct glspv_context *ctx, const struct glspv_file *file,
                                    uint32_t number, bool exact)
{
    const char *found = nullptr;
    uint32_t line = 1;
    for (const char *cursor = file->text; *cursor && !(found && exact); line++) {
        if (!exact && is_line_directive(cursor))
            return nullptr;
        found = line == number ? cursor : found;
        cursor += strcspn(cursor, "\n");
        cursor += *cursor == '\n';
    }
    return found ? glspv_copy_bytes(ctx, found, strcspn(found, "\n")) : nullptr;
}

static struct glspv_diagnostic *create_diagnostic(struct glspv_context *ctx,
                                                  enum glspv_severity severity,
                                                  const struct glspv_loc *loc, const char *message)
{
    struct glspv_diagnostic *diagnostic = GLSPV_NEW(ctx, struct glspv_diagnostic, 1);
    diagnostic->severity = severity;
    diagnostic->message = message;
    if (loc) {
        diagnostic->file = loc->file;
        diagnostic->line = diagnostic->end_line = loc->line;
        diagnostic->column = diagnostic->end_column = loc->column;
    }
    return diagnostic;
}

static void add_include_chain(struct glspv_context *ctx, struct glspv_diagnostic *diagnostic,
                              const struct glspv_file *file)
{
    while (file && file->included) {
        struct glspv_diagnostic *note =
            create_diagnostic(ctx, GLSPV_SEVERITY_NOTE, &file->included_at, "included from here");
        const struct glspv_file *physical_file =
            find_physical_location(ctx, &file->included_at, &note->physical_line);
        note->physical_file = note->physical_line ? physical_file->name : nullptr;
        diagnostic->included_from = note;
        diagnostic = note;

        // An includer precedes the included file in `ctx->files`, so the loop terminates.
        const struct glspv_file *includer = file;
        while (includer > ctx->files.items && strcmp((--includer)->name, note->file) != 0)
            continue;
        file = strcmp(includer->name, note->file) == 0 && includer < file ? includer : nullptr;
    }
}

bool glspv_should_record_warning(const struct glspv_context *ctx)
{
    return ctx->options.warnings != GLSPV_WARNINGS_IGNORE &&
           ctx->diagnostics.count < MAX_WARNING_COUNT;
}

// Applies the warning options to `*severity`, and returns whether to record the diagnostic.
static bool apply_warning_options(struct glspv_context *ctx, enum glspv_severity *severity)
{
    if (*severity == GLSPV_SEVERITY_WARNING) {
        if (!glspv_should_record_warning(ctx))
            return false;
        if (ctx->options.warnings == GLSPV_WARNINGS_AS_ERRORS)
            *severity = GLSPV_SEVERITY_ERROR;
    }
    return true;
}

static bool is_utf8_continuation_byte(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_identifier_byte(char c)
{
    return is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

// Returns the length of the token at `text` as written; for a macro invocation, that of its name.
static size_t measure_token(const char *text)
{
    bool is_number = is_digit(text[*text == '.']);
    size_t length = 0;
    while (is_identifier_byte(text[length]) ||
           (is_number && (text[length] == '.' || ((text[length] == '+' || text[length] == '-') &&
                                                  (text[length - 1] | 0x20) == 'e'))))
        length++;
    if (length || !*text)
        return length;
    if (*text == '"' && strchr(text + 1, '"'))
        return (size_t)(strchr(text + 1, '"') + 1 - text);
    length = strchr("+-<>&|^", *text) && text[1] == *text ? 2 : 1;
    length += text[length] == '=' && strchr(length == 1 ? "+-*/%<>&|^=!" : "<>", *text);
    while (is_utf8_continuation_byte(text[length]))
        length++;
    return length;
}

// A note with a location belongs to the preceding error or warning.
static void attach_note(struct glspv_context *ctx, const struct glspv_diagnostic *note)
{
    uint32_t index = ctx->diagnostics.count;
    while (index && ctx->diagnostics.items[index - 1]->severity == GLSPV_SEVERITY_NOTE &&
           ctx->diagnostics.items[index - 1]->file)
        index--;
    if (!index || ctx->diagnostics.items[index - 1]->severity == GLSPV_SEVERITY_NOTE)
        return;
    struct glspv_diagnostic *parent = (struct glspv_diagnostic *)ctx->diagnostics.items[index - 1];
    const struct glspv_diagnostic **notes =
        GLSPV_NEW(ctx, const struct glspv_diagnostic *, parent->note_count + 1);
    for (size_t i = 0; i < parent->note_count; i++)
        notes[i] = parent->notes[i];
    notes[parent->note_count++] = note;
    parent->notes = notes;
}

struct glspv_diagnostic *glspv_add_diagnostic(struct glspv_context *ctx,
                                              enum glspv_severity severity,
                                              const struct glspv_loc *loc,
                                              const struct glspv_file *file, uint32_t line,
                                              const char *message)
{
    if (severity == GLSPV_SEVERITY_ERROR && ctx->status == GLSPV_OK)
        ctx->status = GLSPV_ERROR_SOURCE;
    struct glspv_diagnostic *diagnostic = create_diagnostic(ctx, severity, loc, message);
    if (file && (line || diagnostic->line))
        diagnostic->source_line = copy_source_line(ctx, file, line ? line : diagnostic->line, line);
    if (file && (line || diagnostic->source_line)) {
        diagnostic->physical_file = file->name;
        diagnostic->physical_line = line ? line : diagnostic->line;
    }
    if (diagnostic->source_line && diagnostic->column - 1 < strlen(diagnostic->source_line))
        diagnostic->end_column +=
            (uint32_t)measure_token(diagnostic->source_line + diagnostic->column - 1);
    add_include_chain(ctx, diagnostic, file);
    if (severity == GLSPV_SEVERITY_NOTE && diagnostic->file)
        attach_note(ctx, diagnostic);
    GLSPV_PUSH(ctx, ctx->diagnostics, diagnostic);
    return diagnostic;
}

// `line` is a physical line of `file`, or 0 to use `loc->line`.
void glspv_report_diagnostic_in_file(struct glspv_context *ctx, enum glspv_severity severity,
                                     const struct glspv_loc *loc, const struct glspv_file *file,
                                     uint32_t line, const char *format, va_list arguments)
{
    if (apply_warning_options(ctx, &severity))
        glspv_add_diagnostic(ctx, severity, loc, file, line,
                             glspv_vformat_string(ctx, format, arguments));
}

static void record_diagnostic(struct glspv_context *ctx, enum glspv_severity severity,
                              const struct glspv_loc *loc, const char *format, va_list arguments)
{
    uint32_t line;
    const struct glspv_file *file = find_physical_location(ctx, loc, &line);
    glspv_report_diagnostic_in_file(ctx, severity, loc, file, line, format, arguments);
}

void glspv_report_diagnostic(struct glspv_context *ctx, enum glspv_severity severity,
                             const struct glspv_loc *loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_diagnostic(ctx, severity, loc, format, arguments);
    va_end(arguments);
}

void glspv_raise_error(struct glspv_context *ctx, const struct glspv_loc *loc, const char *format,
                       ...)
{
    va_list arguments;
    va_start(arguments, format);
    record_diagnostic(ctx, GLSPV_SEVERITY_ERROR, loc, format, arguments);
    va_end(arguments);
    glspv_abort_compilation(ctx, GLSPV_ERROR_SOURCE);
}

void glspv_fail_with_status(struct glspv_context *ctx, enum glspv_status status, const char *format,
                            ...)
{
    if (ctx->status == GLSPV_OK)
        ctx->status = status;
    va_list arguments;
    va_start(arguments, format);
    record_diagnostic(ctx, GLSPV_SEVERITY_ERROR, nullptr, format, arguments);
    va_end(arguments);
    glspv_abort_compilation(ctx, status);
}

static const char gl_dialect_suggestion[] = "this shader appears to be written for OpenGL; --gl "
                                            "(GLSPV_DIALECT_GL) compiles such shaders for Vulkan";

void glspv_suggest_gl_dialect(struct glspv_context *ctx)
{
    glspv_report_diagnostic(ctx, GLSPV_SEVERITY_NOTE, nullptr, "%s", gl_dialect_suggestion);
}

bool glspv_has_gl_dialect_suggestion(const struct glspv_context *ctx)
{
    for (uint32_t i = 0; i < ctx->diagnostics.count; i++)
        if (strcmp(ctx->diagnostics.items[i]->message, gl_dialect_suggestion) == 0)
            return true;
    return false;
}

struct renderer {
    struct glspv_context *ctx;
    glspv_string log;
};

// `style` is the parameter string of an ANSI SGR sequence.
static void append_styled_text(struct renderer *renderer, const char *style, const char *text)
{
    if (renderer->ctx->options.colour)
        glspv_append_format(renderer->ctx, &renderer->log, "\033[%sm%s\033[0m", style, text);
    else
        glspv_append_string(renderer->ctx, &renderer->log, text);
}

static void append_include_chain(struct renderer *renderer,
                                 const struct glspv_diagnostic *diagnostic)
{
    GLSPV_LIST(const struct glspv_diagnostic *) chain = {};
    for (diagnostic = diagnostic->included_from; diagnostic; diagnostic = diagnostic->included_from)
        GLSPV_PUSH(renderer->ctx, chain, diagnostic);
    for (; chain.count; chain.count--)
        glspv_append_format(renderer->ctx, &renderer->log, "In file included from %s:%u:\n",
                            GLSPV_LAST(chain)->file, GLSPV_LAST(chain)->line);
}

static void append_heading(struct renderer *renderer, const struct glspv_diagnostic *diagnostic)
{
    static const struct {
        char word[12], style[8];
    } severities[] = {
        [GLSPV_SEVERITY_ERROR] = {"error: ", "1;31"},
        [GLSPV_SEVERITY_WARNING] = {"warning: ", "1;35"},
        [GLSPV_SEVERITY_NOTE] = {"note: ", "1;36"},
    };
    glspv_string location = {};
    glspv_append_string(renderer->ctx, &location, diagnostic->file ? diagnostic->file : "glspv");
    if (diagnostic->file && diagnostic->line)
        glspv_append_format(renderer->ctx, &location, ":%u", diagnostic->line);
    if (diagnostic->file && diagnostic->line && diagnostic->column)
        glspv_append_format(renderer->ctx, &location, ":%u", diagnostic->column);
    glspv_append_string(renderer->ctx, &location, ": ");
    append_styled_text(renderer, "1", location.items);
    append_styled_text(renderer, severities[diagnostic->severity].style,
                       severities[diagnostic->severity].word);
    append_styled_text(renderer, "1", diagnostic->message);
    if (diagnostic->warning_name)
        glspv_append_format(renderer->ctx, &renderer->log, " [-W%s%s]",
                            diagnostic->severity == GLSPV_SEVERITY_ERROR ? "error=" : "",
                            diagnostic->warning_name);
    glspv_append_string(renderer->ctx, &renderer->log, "\n");
}

// The caret's line copies the source's tabs, and has a space for each other character.
static void append_excerpt(struct renderer *renderer, const struct glspv_diagnostic *diagnostic)
{
    const char *line = diagnostic->source_line;
    size_t length = strlen(line), caret = diagnostic->column && diagnostic->column <= length
                                              ? diagnostic->column - 1
                                              : length;
    size_t first = caret > EXCERPT_RADIUS ? caret - EXCERPT_RADIUS : 0;
    size_t end = length - caret > EXCERPT_RADIUS ? caret + EXCERPT_RADIUS : length;
    while (first < caret && is_utf8_continuation_byte(line[first]))
        first++;
    while (end > caret && is_utf8_continuation_byte(line[end]))
        end--;

    const char *number = glspv_format_string(renderer->ctx, "%5u", diagnostic->line);
    glspv_string indent = {};
    glspv_append_format(renderer->ctx, &renderer->log, "%s | %s", number, first ? "..." : "");
    glspv_append_format(renderer->ctx, &indent, "%*s | %s", (int)strlen(number), "",
                        first ? "   " : "");
    for (size_t i = first; i < end; i++) {
        bool control = (unsigned char)line[i] < ' ' && line[i] != '\t';
        glspv_append_bytes(renderer->ctx, &renderer->log, control ? "?" : &line[i], 1);
        if (i < caret && !is_utf8_continuation_byte(line[i]))
            glspv_append_string(renderer->ctx, &indent, line[i] == '\t' ? "\t" : " ");
    }
    glspv_append_string(renderer->ctx, &renderer->log, end < length ? "...\n" : "\n");
    if (!diagnostic->column)
        return;
    glspv_append_string(renderer->ctx, &renderer->log, indent.items);
    append_styled_text(renderer, "1;32", "^");
    glspv_append_string(renderer->ctx, &renderer->log, "\n");
}

const char *glspv_render_diagnostics(struct glspv_context *ctx)
{
    struct renderer renderer = {.ctx = ctx};
    const char *last_file = "";
    for (uint32_t i = 0; i < ctx->diagnostics.count; i++) {
        const struct glspv_diagnostic *diagnostic = ctx->diagnostics.items[i];
        if (diagnostic->file && strcmp(diagnostic->file, last_file) != 0) {
            append_include_chain(&renderer, diagnostic);
            last_file = diagnostic->file;
        }
        append_heading(&renderer, diagnostic);
        if (diagnostic->source_line && diagnostic->line)
            append_excerpt(&renderer, diagnostic);
    }
    return renderer.log.items ? renderer.log.items : "";
}
