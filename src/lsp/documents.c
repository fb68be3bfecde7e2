// The editor's buffers, and the notifications that change them.
#include "lsp/server.h"

struct lsp_document *lsp_find_document(const struct lsp_server *server, const char *path)
{
    struct lsp_document *document = server->documents;
    while (document && strcmp(document->path, path) != 0)
        document = document->next;
    return document;
}

static struct lsp_document **find_link(struct lsp_server *server, const char *uri)
{
    struct lsp_document **link = &server->documents;
    while (*link && strcmp((*link)->uri, uri) != 0)
        link = &(*link)->next;
    return link;
}

struct lsp_document *lsp_get_document(struct lsp_server *server, json_t *params)
{
    const char *uri = json_string_value(lsp_get_value(params, "textDocument.uri"));
    struct lsp_document *document = uri ? *find_link(server, uri) : nullptr;
    if (!uri)
        lsp_fail(server, LSP_INVALID_PARAMS, "the parameters require a string 'textDocument.uri'");
    else if (!document)
        lsp_fail(server, LSP_INVALID_PARAMS, "the document '%s' is not open", uri);
    return document;
}

char *lsp_load_text(const struct lsp_server *server, const char *path, size_t *length)
{
    const struct lsp_document *document = lsp_find_document(server, path);
    if (!document)
        return lsp_read_file(path, length);
    *length = document->length;
    return lsp_copy_text(document->text, document->length);
}

void lsp_free_document(struct lsp_document *document)
{
    glspv_close_document(document->analysis);
    free(document->includer_path);
    free(document->text);
    free(document->path);
    free(document->uri);
    free(document);
}

// Updates the other documents that read `path`. If that file is new, so may any that has an error.
static void update_dependents(struct lsp_server *server, const char *path, bool may_be_new)
{
    bool has_dependents = false;
    for (struct lsp_document *other = server->documents; other; other = other->next) {
        if (strcmp(other->path, path) == 0 ||
            !(lsp_find_file(other->analysis, path) ||
              (may_be_new && other->analysis && other->analysis->status != GLSPV_OK)))
            continue;
        lsp_update_document(server, other);
        has_dependents = true;
    }
    if (has_dependents && server->client.has_token_refresh)
        lsp_send_request(server, "workspace/semanticTokens/refresh", nullptr);
}

// A header that was analyzed alone moves to a shader that now includes it.
static void update_included_headers(struct lsp_server *server, const struct lsp_document *shader)
{
    for (struct lsp_document *other = server->documents; other; other = other->next) {
        if (other == shader || other->includer_path ||
            !lsp_find_file(shader->analysis, other->path) ||
            !lsp_is_header(other->path, other->text) || lsp_is_header(shader->path, shader->text))
            continue;
        other->includer_path = lsp_copy_string(shader->path);
        lsp_update_document(server, other);
    }
}

// Positions beyond the end of a line or of the text are clamped, as the protocol requires.
static size_t find_offset(const struct lsp_server *server, const struct lsp_document *document,
                          struct glspv_position position)
{
    const char *c = document->text, *end = c + document->length;
    for (uint32_t line = 0; line < position.line && c < end; c++)
        line += *c == '\n' || (*c == '\r' && c[1] != '\n');
    for (uint64_t character = 0; c < end && *c != '\n' && *c != '\r';) {
        unsigned char first = (unsigned char)*c;
        uint32_t size = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
        character += lsp_count_code_units(server, c, size);
        if (character > position.character)
            break;
        c += size; // Jansson has validated the UTF-8, and every edit is between characters
    }
    return (size_t)(c - document->text);
}

static bool apply_change(const struct lsp_server *server, struct lsp_document *document,
                         json_t *change)
{
    json_t *text = json_object_get(change, "text"), *range = json_object_get(change, "range");
    size_t start = 0, end = document->length;
    if (range && !json_is_null(range)) {
        struct glspv_position first, last;
        if (!lsp_decode_position(json_object_get(range, "start"), &first) ||
            !lsp_decode_position(json_object_get(range, "end"), &last))
            return false;
        start = find_offset(server, document, first);
        end = find_offset(server, document, last);
    }
    if (!json_is_string(text) || start > end)
        return false;
    size_t inserted = json_string_length(text), tail = document->length - end;
    if (inserted > end - start)
        document->text = lsp_reallocate(document->text, start + inserted + tail + 1);
    memmove(document->text + start + inserted, document->text + end, tail + 1);
    memcpy(document->text + start, json_string_value(text), inserted);
    document->length = start + inserted + tail;
    return true;
}

json_t *lsp_handle_open(struct lsp_server *server, json_t *params)
{
    json_t *item = json_object_get(params, "textDocument"), *text = json_object_get(item, "text");
    const char *uri = json_string_value(json_object_get(item, "uri"));
    if (!uri || !json_is_string(text))
        return lsp_fail(server, LSP_INVALID_PARAMS, "'textDocument' requires a 'uri' and a 'text'");
    struct lsp_document **link = find_link(server, uri), *previous = *link;
    struct lsp_document *document = *link = lsp_reallocate(nullptr, sizeof *document);
    *document = (struct lsp_document){
        .uri = lsp_copy_string(uri),
        .path = lsp_convert_uri_to_path(uri),
        .text = lsp_copy_text(json_string_value(text), json_string_length(text)),
        .length = json_string_length(text),
        .version = json_integer_value(json_object_get(item, "version")),
        .next = previous ? previous->next : nullptr,
    };
    if (previous)
        lsp_free_document(previous);
    lsp_update_document(server, document);
    update_dependents(server, document->path, true);
    update_included_headers(server, document);
    return nullptr;
}

json_t *lsp_handle_change(struct lsp_server *server, json_t *params)
{
    struct lsp_document *document = lsp_get_document(server, params);
    json_t *changes = json_object_get(params, "contentChanges");
    if (!document)
        return nullptr;
    if (!json_is_array(changes))
        return lsp_fail(server, LSP_INVALID_PARAMS, "'contentChanges' must be an array");
    for (size_t i = 0; i < json_array_size(changes) && !server->error; i++)
        if (!apply_change(server, document, json_array_get(changes, i)))
            lsp_fail(server, LSP_INVALID_PARAMS,
                     "entry %d of 'contentChanges' has an invalid 'range' or 'text'", (int)i);
    document->version = json_integer_value(lsp_get_value(params, "textDocument.version"));
    lsp_update_document(server, document);
    update_dependents(server, document->path, false);
    update_included_headers(server, document);
    return nullptr;
}

json_t *lsp_handle_close(struct lsp_server *server, json_t *params)
{
    struct lsp_document *document = lsp_get_document(server, params);
    if (!document)
        return nullptr;
    *find_link(server, document->uri) = document->next;
    lsp_send_notification(server, "textDocument/publishDiagnostics",
                          json_pack("{s:s, s:[]}", "uri", document->uri, "diagnostics"));
    update_dependents(server, document->path, false);
    lsp_free_document(document);
    return nullptr;
}

json_t *lsp_handle_file_change(struct lsp_server *server, [[maybe_unused]] json_t *params)
{
    for (struct lsp_document *document = server->documents; document; document = document->next) {
        document->has_searched_includers = false;
        lsp_update_document(server, document);
    }
    if (server->documents && server->client.has_token_refresh)
        lsp_send_request(server, "workspace/semanticTokens/refresh", nullptr);
    return nullptr;
}
