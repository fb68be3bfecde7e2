// Turns glslang's log into diagnostics. A message may span several lines, and has one of these
// forms:
//
//     ERROR: 0:12: 'color' : undeclared identifier
//     WARNING: Linking fragment stage: text
#include "frontend/glslang/source_printer.h"
#include "support/text.h"

#include <stdlib.h>

// Returns true for follow-up messages of an earlier error, and for a warning that doesn't apply to
// desktop GLSL.
static bool is_redundant_message(const char *message)
{
    return strstr(message, "compilation terminated") || strstr(message, "No code generated") ||
           strstr(message, "all default precisions are highp");
}

// Joins the lines of a message, and drops an empty subject.
static char *normalize_message(struct glspv_context *ctx, const char *start, const char *end)
{
    if (glspv_starts_with(start, "'' :"))
        start += strlen("'' :");
    char *text = glspv_alloc(ctx, (size_t)(end - start) + 1), *out = text;
    for (const char *cursor = start; cursor < end; cursor++) {
        if (*cursor != ' ' && *cursor != '\n')
            *out++ = *cursor;
        else if (out > text && out[-1] != ' ')
            *out++ = ' ';
    }
    if (out > text && out[-1] == ' ')
        out[-1] = '\0';
    return text;
}

// Parses "STRING:LINE: ". String 0 is the listing, and glslang appends another string.
static const struct glspv_listed_line *
parse_location(const struct glspv_resource_enumerator *listing, size_t source, const char **cursor)
{
    char *end;
    long string = strtol(*cursor, &end, 10);
    if (end == *cursor || *end != ':')
        return nullptr;
    long line = strtol(end + 1, &end, 10), last = listing->sources[source].last_line;
    *cursor = end + strspn(end, ": ");
    return glspv_get_listed_line(listing, (int)(string > 0 || line > last ? last : line));
}

static void report_message(const struct glspv_resource_enumerator *listing, size_t source,
                           enum glspv_severity severity, const char *start, const char *end)
{
    const struct glspv_listed_line *line = parse_location(listing, source, &start);
    const char *message = normalize_message(listing->ctx, start, end);
    if (is_redundant_message(message))
        return;
    if (line) {
        glspv_report_at(line->source, severity,
                        strstr(message, "syntax error") ? line->token : line->anchor, "%s",
                        message);
        return;
    }
    line = glspv_get_listed_line(listing, (int)listing->sources[source].last_line);
    glspv_report_diagnostic(listing->ctx, severity,
                            &(struct glspv_loc){line->source->regions.items->name, 0, 0}, "%s",
                            message);
}

// The length of the prefix with which a message starts at `cursor`, or 0.
static size_t get_prefix_length(const char *cursor)
{
    static const char prefixes[][20] = {
        "ERROR: ", "WARNING: ", "INTERNAL ERROR: ", "UNIMPLEMENTED: "};
    for (size_t i = 0; i < GLSPV_COUNT(prefixes); i++)
        if (glspv_starts_with(cursor, prefixes[i]))
            return strlen(prefixes[i]);
    return 0;
}

void glspv_report_glslang_log(const struct glspv_resource_enumerator *listing, size_t source,
                              const char *log, bool failed)
{
    for (const char *start = log, *end = log; *start; start = end) {
        do {
            end += strcspn(end, "\n");
            end += *end == '\n';
        } while (*end && !get_prefix_length(end));
        if (get_prefix_length(start))
            report_message(listing, source,
                           *start == 'W' ? GLSPV_SEVERITY_WARNING : GLSPV_SEVERITY_ERROR,
                           start + get_prefix_length(start), end);
    }
    if (failed && listing->ctx->status == GLSPV_OK)
        glspv_raise_error(listing->ctx, &(struct glspv_loc){listing->main_file, 0, 0},
                          "glslang rejected the source without an error message");
}
