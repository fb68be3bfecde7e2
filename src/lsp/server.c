// The life cycle of the server, and the dispatch of messages.
#include "lsp/server.h"

enum { CACHE_SIZE = 32 << 20 };

static const char *const encoding_names[] = {
    [GLSPV_ENCODING_UTF8] = "utf-8",
    [GLSPV_ENCODING_UTF16] = "utf-16",
    [GLSPV_ENCODING_UTF32] = "utf-32",
};

// Returns the index in `array` of the string `text`, or SIZE_MAX.
static size_t find_string(json_t *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *item = json_string_value(json_array_get(array, i));
        if (item && strcmp(item, text) == 0)
            return i;
    }
    return SIZE_MAX;
}

// The client lists its encodings in order of preference. Every client supports UTF-16.
static enum glspv_encoding select_encoding(json_t *names)
{
    enum glspv_encoding best = GLSPV_ENCODING_UTF16;
    for (size_t i = 0; i < LSP_COUNT(encoding_names); i++)
        if (find_string(names, encoding_names[i]) < find_string(names, encoding_names[best]))
            best = (enum glspv_encoding)i;
    return best;
}

static struct lsp_client_capabilities read_capabilities(json_t *capabilities)
{
    json_t *document = json_object_get(capabilities, "textDocument"),
           *workspace = json_object_get(capabilities, "workspace");
    json_t *hierarchy = lsp_get_value(document, "documentSymbol.hierarchicalDocumentSymbolSupport");
    json_t *offsets = lsp_get_value(
        document, "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport");
    json_t *refresh = lsp_get_value(workspace, "semanticTokens.refreshSupport");
    json_t *watching = lsp_get_value(workspace, "didChangeWatchedFiles.dynamicRegistration");
    return (struct lsp_client_capabilities){
        .has_markdown =
            find_string(lsp_get_value(document, "hover.contentFormat"), "markdown") != SIZE_MAX,
        .has_symbol_hierarchy = json_is_true(hierarchy),
        .has_label_offsets = json_is_true(offsets),
        .has_semantic_tokens = json_object_get(document, "semanticTokens") != nullptr,
        .has_token_refresh = json_is_true(refresh),
        .has_file_watching = json_is_true(watching),
    };
}

static void add_workspace_directory(struct lsp_server *server, json_t *uri)
{
    if (!json_is_string(uri))
        return;
    char *path = lsp_convert_uri_to_path(json_string_value(uri));
    char *directory = lsp_resolve_directory(path);
    json_array_append_new(server->workspace_directories, json_string_nocheck(directory));
    free(directory);
    free(path);
}

static json_t *initialize_server(struct lsp_server *server, json_t *params)
{
    if (server->state != LSP_STARTING)
        return lsp_fail(server, LSP_INVALID_REQUEST, "the server is already initialized");
    server->state = LSP_RUNNING;
    server->encoding =
        select_encoding(lsp_get_value(params, "capabilities.general.positionEncodings"));
    server->client = read_capabilities(json_object_get(params, "capabilities"));
    json_t *folders = json_object_get(params, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_workspace_directory(server, json_object_get(json_array_get(folders, i), "uri"));
    add_workspace_directory(server, json_object_get(params, "rootUri"));
    json_t *capabilities = json_loads(
        "{\"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
        " \"hoverProvider\": true, \"definitionProvider\": true, \"referencesProvider\": true,"
        " \"documentHighlightProvider\": true, \"documentSymbolProvider\": true,"
        " \"renameProvider\": {\"prepareProvider\": true},"
        " \"completionProvider\": {\"triggerCharacters\": [\".\", \"#\"]},"
        " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
        " \"semanticTokensProvider\": {\"full\": true,"
        "     \"legend\": {\"tokenTypes\": [\"comment\"], \"tokenModifiers\": []}}}",
        0, nullptr);
    json_object_set_new(capabilities, "positionEncoding",
                        json_string(encoding_names[server->encoding]));
    return json_pack("{s:o, s:{s:s, s:s}}", "capabilities", capabilities, "serverInfo", "name",
                     "glspv", "version", glspv_version());
}

static json_t *register_file_watchers(struct lsp_server *server, [[maybe_unused]] json_t *params)
{
    if (server->client.has_file_watching)
        lsp_send_request(server, "client/registerCapability",
                         json_pack("{s:[{s:s, s:s, s:{s:[{s:s}, {s:s}]}}]}", "registrations", "id",
                                   "files", "method", "workspace/didChangeWatchedFiles",
                                   "registerOptions", "watchers", "globPattern",
                                   "**/glspv_flags.txt", "globPattern", "**/*.{glsl,glslh,inc,h}"));
    return nullptr;
}

static json_t *shut_down_server(struct lsp_server *server, [[maybe_unused]] json_t *params)
{
    server->state = LSP_SHUT_DOWN;
    return nullptr;
}

// Each method has either `handle` or, if it is a request about an open document, `query`.
static const struct method {
    const char *name;
    json_t *(*handle)(struct lsp_server *server, json_t *params);
    json_t *(*query)(const struct lsp_request *request);
    bool has_position;
} methods[] = {
    {"initialize", .handle = initialize_server},
    {"initialized", .handle = register_file_watchers},
    {"shutdown", .handle = shut_down_server},
    {"textDocument/didOpen", .handle = lsp_handle_open},
    {"textDocument/didChange", .handle = lsp_handle_change},
    {"textDocument/didClose", .handle = lsp_handle_close},
    {"textDocument/didSave", .handle = lsp_handle_file_change},
    {"workspace/didChangeWatchedFiles", .handle = lsp_handle_file_change},
    {"textDocument/hover", .query = lsp_get_hover, .has_position = true},
    {"textDocument/definition", .query = lsp_get_definition, .has_position = true},
    {"textDocument/references", .query = lsp_get_references, .has_position = true},
    {"textDocument/documentHighlight", .query = lsp_get_highlights, .has_position = true},
    {"textDocument/prepareRename", .query = lsp_prepare_rename, .has_position = true},
    {"textDocument/rename", .query = lsp_rename_symbol, .has_position = true},
    {"textDocument/completion", .query = lsp_get_completions, .has_position = true},
    {"textDocument/signatureHelp", .query = lsp_get_signature_help, .has_position = true},
    {"textDocument/documentSymbol", .query = lsp_get_symbols},
    {"textDocument/semanticTokens/full", .query = lsp_get_semantic_tokens},
};

static json_t *call_method(struct lsp_server *server, const char *name, json_t *params,
                           bool is_request)
{
    if (server->state == LSP_STARTING && strcmp(name, "initialize") != 0)
        return lsp_fail(server, LSP_SERVER_NOT_INITIALIZED, "'%s' precedes 'initialize'", name);
    if (server->state == LSP_SHUT_DOWN)
        return lsp_fail(server, LSP_INVALID_REQUEST, "'%s' follows 'shutdown'", name);
    const struct method *method = methods;
    while (method < methods + LSP_COUNT(methods) && strcmp(method->name, name) != 0)
        method++;
    if (method == methods + LSP_COUNT(methods))
        return is_request ? lsp_fail(server, LSP_METHOD_NOT_FOUND, "unknown method '%s'", name)
                          : nullptr;
    if (method->handle)
        return method->handle(server, params);
    struct lsp_request request = {server, params, lsp_get_document(server, params), {}};
    if (!request.document)
        return nullptr;
    if (method->has_position &&
        !lsp_decode_position(json_object_get(params, "position"), &request.position))
        return lsp_fail(server, LSP_INVALID_PARAMS, "'%s' requires a valid 'position'", name);
    return method->query(&request);
}

// Takes ownership of `result`. `id` may be NULL.
static void send_response(struct lsp_server *server, json_t *id, json_t *result)
{
    json_t *response = json_pack("{s:O?, s:O?}", "id", id, server->error ? "error" : "result",
                                 server->error ? server->error : result);
    json_decref(result);
    lsp_send_message(server, response);
}

// Returns false for `exit`. `message` is NULL if it could not be parsed.
static bool handle_message(struct lsp_server *server, json_t *message)
{
    const char *name = json_string_value(json_object_get(message, "method"));
    json_t *id = json_object_get(message, "id");
    bool has_valid_id = json_is_number(id) || json_is_string(id);
    if (!name && id && (json_object_get(message, "result") || json_object_get(message, "error")))
        return true; // the client's response
    if (!name || (id && !has_valid_id)) {
        if (message)
            lsp_fail(
                server, LSP_INVALID_REQUEST,
                "a message requires a string 'method', and its 'id' must be a number or a string");
        send_response(server, has_valid_id ? id : nullptr, nullptr);
        return true;
    }
    if (strcmp(name, "exit") == 0)
        return false;
    json_t *result = call_method(server, name, json_object_get(message, "params"), id);
    if (id) {
        send_response(server, id, result);
        return true;
    }
    json_decref(result);
    if (server->error && server->state == LSP_RUNNING) // a notification can't have a response
        lsp_send_notification(server, "window/logMessage",
                              json_pack("{s:i, s:O}", "type", 1, "message",
                                        json_object_get(server->error, "message")));
    return true;
}

int lsp_run_server(FILE *input, FILE *output, lsp_flag_parser *parse_flags)
{
    struct lsp_server server = {.input = input,
                                .output = output,
                                .parse_flags = parse_flags,
                                .cache = glspv_cache_create(CACHE_SIZE),
                                .workspace_directories = json_array()};
    json_t *message;
    for (bool is_running = true; is_running && lsp_read_message(&server, &message);) {
        is_running = handle_message(&server, message) && !ferror(output);
        json_decref(message);
        json_decref(server.error);
        server.error = nullptr;
    }
    for (struct lsp_document *next; server.documents; server.documents = next) {
        next = server.documents->next;
        lsp_free_document(server.documents);
    }
    lsp_free_flags(server.flags);
    glspv_cache_free(server.cache);
    json_decref(server.workspace_directories);
    return server.state == LSP_SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
}
