// Publishes the diagnostics of a document.
#include "lsp/server.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2, SEVERITY_HINT = 4, TAG_UNNECESSARY = 1 };

// Takes ownership of `message`.
static json_t *add_diagnostic(json_t *list, struct glspv_range range, int severity, json_t *message)
{
    json_t *item = json_pack("{s:o, s:i, s:s, s:o}", "range", lsp_encode_range(range), "severity",
                             severity, "source", "glspv", "message", message);
    json_array_append_new(list, item);
    return item;
}

static void mark_unnecessary(json_t *item)
{
    json_object_set_new(item, "tags", json_pack("[i]", TAG_UNNECESSARY));
}

static json_t *encode_related(const struct lsp_server *server,
                              const struct glspv_document_diagnostic *diagnostic)
{
    return json_pack("{s:o, s:o}", "location", lsp_encode_location(server, diagnostic->range),
                     "message", lsp_encode_string(diagnostic->message));
}

// An error in an included file is shown at the #include. Returns false if the diagnostic belongs to
// another document.
static bool find_range(const struct lsp_document *document,
                       const struct glspv_document_diagnostic *diagnostic,
                       struct glspv_range *range)
{
    *range = diagnostic->range;
    while (range->file && strcmp(range->file, document->path) != 0) {
        const struct glspv_document_file *file = lsp_find_file(document->analysis, range->file);
        if (!file || diagnostic->severity != GLSPV_SEVERITY_ERROR)
            return false;
        *range = file->included_at;
    }
    return range->file;
}

static void add_source_diagnostic(const struct lsp_server *server,
                                  const struct lsp_document *document,
                                  const struct glspv_document_diagnostic *diagnostic, json_t *list)
{
    struct glspv_range range;
    if (!find_range(document, diagnostic, &range))
        return;
    json_t *message = lsp_encode_string(diagnostic->message), *related = json_array();
    if (strcmp(diagnostic->range.file, document->path) != 0) {
        json_t *prefixed = json_sprintf("in an included file: %s", json_string_value(message));
        json_decref(message);
        message = prefixed;
        json_array_append_new(related, encode_related(server, diagnostic));
    }
    for (size_t i = 0; i < diagnostic->note_count; i++)
        json_array_append_new(related, encode_related(server, diagnostic->notes[i]));
    json_t *item = add_diagnostic(
        list, range,
        diagnostic->severity == GLSPV_SEVERITY_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING, message);
    json_object_set_new(item, "relatedInformation", related);
    const char *name = diagnostic->warning_name;
    if (name)
        json_object_set_new(item, "code", json_string(name));
    if (name && (strcmp(name, "unused-variable") == 0 || strcmp(name, "unreachable-code") == 0))
        mark_unnecessary(item);
}

static void add_flags_error(struct lsp_server *server, const struct lsp_document *document,
                            json_t *list)
{
    const struct lsp_flags *flags =
        lsp_get_flags(server, document->includer_path ? document->includer_path : document->path);
    if (!flags->error_message)
        return;
    char message[1024];
    snprintf(message, sizeof message, "%s is ignored: %s", flags->path, flags->error_message);
    add_diagnostic(list, (struct glspv_range){}, SEVERITY_ERROR, lsp_encode_string(message));
}

void lsp_publish_diagnostics(struct lsp_server *server, const struct lsp_document *document)
{
    const struct glspv_document *analysis = document->analysis;
    json_t *list = json_array();
    add_flags_error(server, document, list);
    if (!analysis)
        add_diagnostic(list, (struct glspv_range){}, SEVERITY_ERROR,
                       json_string("the analysis exceeds the memory limit"));
    for (size_t i = 0; analysis && i < analysis->diagnostic_count; i++)
        add_source_diagnostic(server, document, analysis->diagnostics[i], list);
    // A client without semantic tokens can show inactive regions only as hints.
    for (size_t i = 0;
         analysis && !server->client.has_semantic_tokens && i < analysis->inactive_range_count; i++)
        if (strcmp(analysis->inactive_ranges[i]->file, document->path) == 0)
            mark_unnecessary(add_diagnostic(list, *analysis->inactive_ranges[i], SEVERITY_HINT,
                                            json_string("inactive preprocessor region")));
    lsp_send_notification(server, "textDocument/publishDiagnostics",
                          json_pack("{s:s, s:I, s:o}", "uri", document->uri, "version",
                                    document->version, "diagnostics", list));
}
