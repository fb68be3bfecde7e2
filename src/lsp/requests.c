// The requests that one document's analysis answers.
#include "lsp/server.h"

// The protocol's CompletionItemKind and SymbolKind.
static const struct {
    int completion, symbol;
} kinds[] = {
    [GLSPV_NAME_VARIABLE] = {6, 13}, [GLSPV_NAME_CONSTANT] = {21, 14}, [GLSPV_NAME_MEMBER] = {5, 8},
    [GLSPV_NAME_FUNCTION] = {3, 12}, [GLSPV_NAME_TYPE] = {22, 23},     [GLSPV_NAME_BLOCK] = {8, 11},
    [GLSPV_NAME_MACRO] = {21, 14},   [GLSPV_NAME_KEYWORD] = {14, 20},
};

json_t *lsp_get_hover(const struct lsp_request *request)
{
    const struct glspv_hover *hover =
        glspv_get_hover(request->document->analysis, request->document->path, request->position);
    if (!hover)
        return nullptr;
    bool is_markdown = request->server->client.has_markdown;
    size_t size = strlen(hover->declaration) + strlen(hover->details) + 32;
    char *text = lsp_reallocate(nullptr, size);
    snprintf(text, size, "%s%s%s%s%s", is_markdown ? "```glsl\n" : "", hover->declaration,
             is_markdown ? "\n```" : "", *hover->details ? "\n\n" : "", hover->details);
    json_t *result =
        json_pack("{s:{s:s, s:o}, s:o}", "contents", "kind", is_markdown ? "markdown" : "plaintext",
                  "value", lsp_encode_string(text), "range", lsp_encode_range(hover->range));
    free(text);
    return result;
}

json_t *lsp_get_definition(const struct lsp_request *request)
{
    const struct glspv_range *range = glspv_find_definition(
        request->document->analysis, request->document->path, request->position);
    return range ? lsp_encode_location(request->server, *range) : nullptr;
}

json_t *lsp_get_completions(const struct lsp_request *request)
{
    const struct glspv_completions *completions = glspv_get_completions(
        request->document->analysis, request->document->path, request->position);
    if (!completions)
        return nullptr;
    json_t *items = json_array();
    bool has_swizzles = false; // they depend on the prefix, so the client must ask again
    for (size_t i = 0; i < completions->count; i++) {
        const struct glspv_completion *item = completions->items[i];
        has_swizzles |= item->kind == GLSPV_NAME_MEMBER && item->is_builtin;
        json_array_append_new(items, json_pack("{s:s, s:i, s:s*, s:o}", "label", item->name, "kind",
                                               kinds[item->kind].completion, "detail",
                                               *item->detail ? item->detail : nullptr, "sortText",
                                               json_sprintf("%06u", (unsigned)i)));
    }
    return json_pack("{s:b, s:o}", "isIncomplete", has_swizzles, "items", items);
}

static json_t *encode_overload(const struct lsp_server *server,
                               const struct glspv_overload *overload)
{
    json_t *parameters = json_array();
    for (size_t i = 0; i < overload->parameter_count; i++) {
        uint32_t start = overload->parameter_offsets[2 * i],
                 end = overload->parameter_offsets[2 * i + 1];
        json_t *label = server->client.has_label_offsets
                            ? json_pack("[i, i]", (int)start, (int)end)
                            : json_stringn(overload->label + start, end - start);
        json_array_append_new(parameters, json_pack("{s:o}", "label", label));
    }
    return json_pack("{s:s, s:o}", "label", overload->label, "parameters", parameters);
}

json_t *lsp_get_signature_help(const struct lsp_request *request)
{
    const struct glspv_signature_help *help = glspv_get_signature_help(
        request->document->analysis, request->document->path, request->position);
    if (!help)
        return nullptr;
    json_t *signatures = json_array();
    for (size_t i = 0; i < help->overload_count; i++)
        json_array_append_new(signatures, encode_overload(request->server, help->overloads[i]));
    return json_pack("{s:o, s:I, s:I}", "signatures", signatures, "activeSignature",
                     (json_int_t)help->active_overload, "activeParameter",
                     (json_int_t)help->active_parameter);
}

static json_t *encode_symbol_tree(const struct glspv_outline *outline)
{
    json_t *list = outline ? json_array() : nullptr;
    for (size_t i = 0; outline && i < outline->count; i++) {
        const struct glspv_outline_item *item = outline->items[i];
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:i, s:o, s:o, s:o*}", "name", item->name,
                                        "detail", item->detail, "kind", kinds[item->kind].symbol,
                                        "range", lsp_encode_range(item->range), "selectionRange",
                                        lsp_encode_range(item->name_range), "children",
                                        encode_symbol_tree(item->members)));
    }
    return list;
}

static void add_flat_symbols(const struct lsp_server *server, const struct glspv_outline *outline,
                             const char *container, json_t *list)
{
    for (size_t i = 0; outline && i < outline->count; i++) {
        const struct glspv_outline_item *item = outline->items[i];
        json_array_append_new(list, json_pack("{s:s, s:i, s:o, s:s*}", "name", item->name, "kind",
                                              kinds[item->kind].symbol, "location",
                                              lsp_encode_location(server, item->range),
                                              "containerName", container));
        add_flat_symbols(server, item->members, item->name, list);
    }
}

json_t *lsp_get_symbols(const struct lsp_request *request)
{
    const struct glspv_outline *outline =
        glspv_get_outline(request->document->analysis, request->document->path);
    if (request->server->client.has_symbol_hierarchy)
        return encode_symbol_tree(outline);
    json_t *list = json_array();
    add_flat_symbols(request->server, outline, nullptr, list);
    return list;
}

// Each inactive line is one token of the type `comment`, which editors show dimmed.
json_t *lsp_get_semantic_tokens(const struct lsp_request *request)
{
    const struct lsp_document *document = request->document;
    const struct glspv_document *analysis = document->analysis;
    json_t *data = json_array();
    const char *text = document->text;
    uint32_t line = 0, previous_line = 0;
    for (size_t i = 0; analysis && i < analysis->inactive_range_count; i++) {
        const struct glspv_range *range = analysis->inactive_ranges[i];
        for (; strcmp(range->file, document->path) == 0 && line <= range->end.line && *text;
             line++) {
            size_t length = strcspn(text, "\r\n");
            if (length && line >= range->start.line) {
                json_t *token = json_pack(
                    "[I, i, I, i, i]", (json_int_t)(line - previous_line), 0,
                    (json_int_t)lsp_count_code_units(request->server, text, length), 0, 0);
                json_array_extend(data, token);
                json_decref(token);
                previous_line = line;
            }
            text += length + (text[length] == '\r' && text[length + 1] == '\n');
            text += *text != '\0';
        }
    }
    return json_pack("{s:o}", "data", data);
}
