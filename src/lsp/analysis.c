// Analyzes a source with its flags and the editor's buffers.
#include "lsp/server.h"

struct include_search {
    const struct lsp_server *server;
    const struct lsp_flags *flags;
};

// `directory` is relative to the directory of the file `origin`.
static struct glspv_include try_include(const struct lsp_server *server, const char *origin,
                                        const char *directory, const char *name)
{
    char *base = lsp_get_parent_directory(origin);
    char *full_directory = lsp_join_paths(base ? base : "", directory);
    char *joined = lsp_join_paths(full_directory, name), *path = lsp_canonicalize_path(joined);
    struct glspv_include include = {};
    include.text = lsp_load_text(server, path, &include.length);
    if (include.text)
        include.name = path;
    else
        free(path);
    free(joined);
    free(full_directory);
    free(base);
    return include;
}

static struct glspv_include find_include(void *user, const struct glspv_include_request *request)
{
    const struct include_search *search = user;
    const struct glspv_options *options = &search->flags->options;
    struct glspv_include include = {};
    if (!request->angled || lsp_is_absolute_path(request->name))
        include = try_include(search->server, request->includer, "", request->name);
    for (size_t i = 0; !include.name && i < options->include_dir_count; i++)
        include = try_include(search->server, search->flags->path, options->include_dirs[i],
                              request->name);
    if (!include.name)
        include = (struct glspv_include){
            .text = "file not found; add its directory to glspv_flags.txt with -I"};
    return include;
}

static void release_include([[maybe_unused]] void *user, const struct glspv_include *include)
{
    if (!include->name)
        return;
    free((char *)include->name);
    free((char *)include->text);
}

// Also accepts the conventional extensions that the compiler does not.
static enum glspv_stage get_stage_from_path(const char *path)
{
    static const struct {
        char extension[5];
        enum glspv_stage stage;
    } extensions[] = {
        {".vs", GLSPV_STAGE_VERTEX},   {".vsh", GLSPV_STAGE_VERTEX},
        {".fs", GLSPV_STAGE_FRAGMENT}, {".fsh", GLSPV_STAGE_FRAGMENT},
        {".gs", GLSPV_STAGE_GEOMETRY}, {".gsh", GLSPV_STAGE_GEOMETRY},
        {".csh", GLSPV_STAGE_COMPUTE},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < LSP_COUNT(extensions); i++)
        if (strcmp(extension, extensions[i].extension) == 0)
            return extensions[i].stage;
    return glspv_stage_from_path(path);
}

static enum glspv_stage infer_stage_from_text(const char *text)
{
    return strstr(text, "local_size_")   ? GLSPV_STAGE_COMPUTE
           : strstr(text, "EmitVertex")  ? GLSPV_STAGE_GEOMETRY
           : strstr(text, "gl_Position") ? GLSPV_STAGE_VERTEX
                                         : GLSPV_STAGE_FRAGMENT;
}

bool lsp_is_header(const char *path, const char *text)
{
    for (const char *c = text; (c = strchr(c, '#')); c++)
        if ((c == text || c[-1] == '\n') && strncmp(c, "#version", strlen("#version")) == 0)
            return false;
    return !get_stage_from_path(path);
}

struct glspv_document *lsp_analyze_file(struct lsp_server *server, const char *path)
{
    struct glspv_source source = {.name = path};
    char *text = lsp_load_text(server, path, &source.length);
    if (!text)
        return nullptr;
    source.text = text;
    struct include_search search = {server, lsp_get_flags(server, path)};
    struct glspv_options options = search.flags->options;
    options.cache = server->cache;
    options.include = find_include;
    options.release_include = release_include;
    options.include_user = &search;
    enum glspv_stage stage = get_stage_from_path(path);
    if (stage || !options.default_stage)
        options.default_stage = stage ? stage : infer_stage_from_text(text);
    struct glspv_document_options document_options = {
        .size = sizeof document_options, .encoding = server->encoding, .detect_dialect = true};
    struct glspv_document *analysis = glspv_open_document(&source, &options, &document_options);
    free(text);
    return analysis;
}

const struct glspv_document_file *lsp_find_file(const struct glspv_document *analysis,
                                                const char *path)
{
    for (size_t i = 0; analysis && i < analysis->file_count; i++)
        if (strcmp(analysis->files[i]->name, path) == 0)
            return analysis->files[i];
    return nullptr;
}

// Analyzes `header` through the shader at `path`, if that includes it.
static void try_includer(struct lsp_server *server, struct lsp_document *header, const char *path)
{
    struct glspv_document *analysis = lsp_analyze_file(server, path);
    if (!lsp_find_file(analysis, header->path)) {
        glspv_close_document(analysis);
        return;
    }
    header->analysis = analysis;
    header->includer_path = lsp_copy_string(path);
}

static void analyze_through_includer(struct lsp_server *server, struct lsp_document *header)
{
    char *previous_path = header->includer_path;
    header->includer_path = nullptr;
    if (previous_path)
        try_includer(server, header, previous_path);
    bool should_search = !header->analysis && (previous_path || !header->has_searched_includers);
    free(previous_path);
    if (!should_search)
        return;
    header->has_searched_includers = true;
    json_t *paths = lsp_find_includers(server, header->path, &(bool){true});
    for (size_t i = 0; !header->analysis && i < json_array_size(paths); i++)
        try_includer(server, header, json_string_value(json_array_get(paths, i)));
    json_decref(paths);
}

void lsp_update_document(struct lsp_server *server, struct lsp_document *document)
{
    glspv_close_document(document->analysis);
    document->analysis = nullptr;
    if (lsp_is_header(document->path, document->text))
        analyze_through_includer(server, document);
    if (!document->analysis)
        document->analysis = lsp_analyze_file(server, document->path);
    lsp_publish_diagnostics(server, document);
}
