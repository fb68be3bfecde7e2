// A result's diagnostics as JSON. docs/warnings.md describes the format.
#include <glspv/glspv.h>

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

// A file name or a quoted token can be in any encoding. If `text` is not valid UTF-8, its non-ASCII
// bytes become '?'.
static json_t *encode_text(const char *text)
{
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    char *copy = string ? nullptr : malloc(strlen(text) + 1);
    if (!copy)
        return string;
    for (size_t i = 0; (copy[i] = text[i]); i++)
        if (copy[i] & 0x80)
            copy[i] = '?';
    string = json_string(copy);
    free(copy);
    return string;
}

static json_t *encode_range(const struct glspv_diagnostic *diagnostic)
{
    if (!diagnostic->line)
        return json_null();
    return json_pack("{s:{s:I,s:I},s:{s:I,s:I}}", "start", "line", (json_int_t)diagnostic->line,
                     "column", (json_int_t)diagnostic->column, "end", "line",
                     (json_int_t)diagnostic->end_line, "column",
                     (json_int_t)diagnostic->end_column);
}

// Takes ownership of `array` and `item`. Returns NULL if either is NULL, or if allocation fails.
static json_t *append_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return nullptr;
}

static json_t *encode_diagnostic(const struct glspv_diagnostic *diagnostic)
{
    static const char *const severities[] = {[GLSPV_SEVERITY_ERROR] = "error",
                                             [GLSPV_SEVERITY_WARNING] = "warning",
                                             [GLSPV_SEVERITY_NOTE] = "note"};
    json_t *notes = json_array(), *includers = json_array();
    for (size_t i = 0; i < diagnostic->note_count; i++)
        notes = append_item(notes, encode_diagnostic(diagnostic->notes[i]));
    for (const struct glspv_diagnostic *includer = diagnostic->included_from; includer;
         includer = includer->included_from)
        includers =
            append_item(includers, json_pack("{s:o,s:I}", "file", encode_text(includer->file),
                                             "line", (json_int_t)includer->line));
    return json_pack("{s:s,s:s?,s:o,s:o,s:o,s:o,s:o}", "severity", severities[diagnostic->severity],
                     "name", diagnostic->warning_name, "message", encode_text(diagnostic->message),
                     "file", encode_text(diagnostic->file), "range", encode_range(diagnostic),
                     "included_from", includers, "notes", notes);
}

char *glspv_format_diagnostics_json(const struct glspv_result *result)
{
    if (!result)
        return nullptr;
    json_t *list = json_array();
    for (size_t i = 0; i < result->diagnostic_count; i += 1 + result->diagnostics[i]->note_count)
        list = append_item(list, encode_diagnostic(result->diagnostics[i]));
    json_t *root = json_pack("{s:i,s:o}", "version", FORMAT_VERSION, "diagnostics", list);
    // json_dumps() would allocate with the application's json_set_alloc_funcs().
    size_t size = json_dumpb(root, nullptr, 0, JSON_COMPACT);
    char *text = size ? calloc(size + 1, 1) : nullptr;
    if (text && json_dumpb(root, text, size, JSON_COMPACT) != size) {
        free(text);
        text = nullptr;
    }
    json_decref(root);
    return text;
}
