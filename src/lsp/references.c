// References and rename, across all the shaders that include a declaration.
#include "lsp/server.h"

struct search {
    struct lsp_server *server;
    const char *new_name; // NULL unless it is a rename
    bool includes_declarations;
    json_t *locations;
    json_t *visited_keys;  // a set, of the locations
    json_t *covered_paths; // a set, of the files that an analysis has read
};

static void add_references(struct search *search, const struct glspv_references *references)
{
    if (references && references->error_message)
        lsp_fail(search->server, LSP_REQUEST_FAILED, "%s", references->error_message);
    for (size_t i = 0; references && i < references->count; i++) {
        if (references->items[i]->is_declaration && !search->includes_declarations)
            continue;
        json_t *location = lsp_encode_location(search->server, references->items[i]->range);
        char *key = json_dumps(location, JSON_COMPACT);
        if (key && !json_object_get(search->visited_keys, key)) {
            json_object_set_new(search->visited_keys, key, json_true());
            json_array_append(search->locations, location);
        }
        free(key);
        json_decref(location);
    }
}

static const struct glspv_references *search_analysis(struct search *search,
                                                      struct glspv_document *analysis,
                                                      const char *path,
                                                      struct glspv_position position)
{
    for (size_t i = 0; analysis && i < analysis->file_count; i++)
        json_object_set_new_nocheck(search->covered_paths, analysis->files[i]->name, json_true());
    const struct glspv_references *references =
        search->new_name ? glspv_plan_rename(analysis, path, position, search->new_name)
                         : glspv_find_references(analysis, path, position);
    add_references(search, references);
    return references;
}

static void search_includers(struct search *search, struct glspv_range declaration)
{
    bool is_complete = true;
    json_t *paths = lsp_find_includers(search->server, declaration.file, &is_complete);
    if (!is_complete && search->new_name)
        lsp_fail(search->server, LSP_REQUEST_FAILED,
                 "the workspace has too many files to find all that include '%s'",
                 declaration.file);
    for (size_t i = 0; !search->server->error && i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        if (json_object_get(search->covered_paths, path))
            continue;
        struct glspv_document *analysis = lsp_analyze_file(search->server, path);
        search_analysis(search, analysis, declaration.file, declaration.start);
        glspv_close_document(analysis);
    }
    json_decref(paths);
}

// Returns an array of locations, or NULL if there is no symbol at the position.
static json_t *find_locations(const struct lsp_request *request, const char *new_name,
                              bool includes_declarations)
{
    struct search search = {request->server, new_name,      includes_declarations,
                            json_array(),    json_object(), json_object()};
    struct glspv_document *analysis = request->document->analysis;
    const struct glspv_references *references =
        search_analysis(&search, analysis, request->document->path, request->position);
    for (size_t i = 0; references && i < references->count; i++) {
        const struct glspv_reference *reference = references->items[i];
        bool is_shared = strcmp(reference->range.file, analysis->files[0]->name) != 0 ||
                         lsp_is_header(request->document->path, request->document->text);
        if (reference->is_declaration && is_shared)
            search_includers(&search, reference->range);
    }
    json_decref(search.visited_keys);
    json_decref(search.covered_paths);
    if (references)
        return search.locations;
    json_decref(search.locations);
    return nullptr;
}

json_t *lsp_get_references(const struct lsp_request *request)
{
    json_t *includes_declarations = lsp_get_value(request->params, "context.includeDeclaration");
    return find_locations(request, nullptr, !json_is_false(includes_declarations));
}

json_t *lsp_get_highlights(const struct lsp_request *request)
{
    const struct glspv_references *references = glspv_find_references(
        request->document->analysis, request->document->path, request->position);
    json_t *list = json_array();
    for (size_t i = 0; references && i < references->count; i++)
        if (strcmp(references->items[i]->range.file, request->document->path) == 0)
            json_array_append_new(
                list, json_pack("{s:o}", "range", lsp_encode_range(references->items[i]->range)));
    return list;
}

json_t *lsp_prepare_rename(const struct lsp_request *request)
{
    const struct lsp_document *document = request->document;
    const struct glspv_references *references =
        glspv_plan_rename(document->analysis, document->path, request->position, nullptr);
    if (references && references->error_message)
        return lsp_fail(request->server, LSP_REQUEST_FAILED, "%s", references->error_message);
    const struct glspv_hover *hover =
        glspv_get_hover(document->analysis, document->path, request->position);
    return hover ? lsp_encode_range(hover->range) : nullptr;
}

json_t *lsp_rename_symbol(const struct lsp_request *request)
{
    const char *new_name = json_string_value(json_object_get(request->params, "newName"));
    if (!new_name)
        return lsp_fail(request->server, LSP_INVALID_PARAMS,
                        "a rename requires a string 'newName'");
    json_t *locations = find_locations(request, new_name, true);
    if (!locations)
        return lsp_fail(request->server, LSP_REQUEST_FAILED, "there is no symbol at the position");
    json_t *changes = json_object();
    for (size_t i = 0; i < json_array_size(locations); i++) {
        json_t *location = json_array_get(locations, i);
        const char *uri = json_string_value(json_object_get(location, "uri"));
        if (!json_object_get(changes, uri))
            json_object_set_new(changes, uri, json_array());
        json_array_append_new(json_object_get(changes, uri),
                              json_pack("{s:O, s:s}", "range", json_object_get(location, "range"),
                                        "newText", new_name));
    }
    json_decref(locations);
    return json_pack("{s:o}", "changes", changes);
}
