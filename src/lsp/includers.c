// Searches the workspace for the files that include a header. It compares only base names, and
// ignores conditionals, so the caller must confirm a candidate by analyzing it.
#define _XOPEN_SOURCE 700
#include "lsp/server.h"

#include <dirent.h>
#include <sys/stat.h>

enum { MAX_DIRECTORY_ENTRIES = 200000, MAX_DIRECTORY_DEPTH = 64 };

struct candidate {
    char *path;
    json_t *included_names; // a set of base names
    int rank;               // open shaders, other shaders, headers
    bool is_includer;
};

struct search {
    struct lsp_server *server;
    struct candidate *candidates;
    size_t count, entry_count;
    bool is_complete;
};

static bool has_shader_extension(const char *path)
{
    static const char extensions[][9] = {".glsl", ".glslh", ".glsli", ".glslinc",
                                         ".inc",  ".h",     ".shader"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < LSP_COUNT(extensions); i++)
        if (strcmp(extension, extensions[i]) == 0)
            return true;
    return !lsp_is_header(path, "");
}

static json_t *find_included_names(const char *text)
{
    json_t *names = json_object();
    for (const char *c = text; (c = strchr(c, '#'));) {
        c += 1 + strspn(c + 1, " \t");
        if (strncmp(c, "include", strlen("include")) != 0)
            continue;
        c += strcspn(c, "\"<\n");
        const char *name = c + 1;
        if (*c != '"' && *c != '<')
            continue;
        for (c++; *c && !strchr("\">\n", *c); c++)
            name = *c == '/' || *c == '\\' ? c + 1 : name;
        json_object_setn_new_nocheck(names, name, (size_t)(c - name), json_true());
    }
    return names;
}

static void add_candidate(struct search *search, const char *path, const char *text, bool is_open)
{
    if (!(search->count & (search->count - 1))) // the capacity is the next power of two
        search->candidates = lsp_reallocate(search->candidates,
                                            (2 * search->count + 1) * sizeof *search->candidates);
    search->candidates[search->count++] =
        (struct candidate){lsp_copy_string(path), find_included_names(text),
                           lsp_is_header(path, text) ? 2 : !is_open, false};
}

static void search_directory(struct search *search, const char *path, int depth);

static void visit_entry(struct search *search, const char *path, int depth)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        char *resolved = lsp_resolve_directory(path);
        if (strcmp(resolved, path) == 0) // a symbolic link may form a cycle
            search_directory(search, path, depth + 1);
        free(resolved);
    } else if (has_shader_extension(path) && !lsp_find_document(search->server, path)) {
        char *text = lsp_read_file(path, &(size_t){0});
        if (text)
            add_candidate(search, path, text, false);
        free(text);
    }
}

static void search_directory(struct search *search, const char *path, int depth)
{
    search->is_complete &= depth <= MAX_DIRECTORY_DEPTH;
    DIR *directory = opendir(path);
    if (!directory)
        return;
    for (const struct dirent *entry; search->is_complete && (entry = readdir(directory));) {
        search->is_complete = ++search->entry_count <= MAX_DIRECTORY_ENTRIES;
        if (*entry->d_name == '.' || strcmp(entry->d_name, "node_modules") == 0)
            continue;
        char *child = lsp_join_paths(path, entry->d_name);
        visit_entry(search, child, depth);
        free(child);
    }
    closedir(directory);
}

// Returns the directory of the flags file or of the workspace, whichever is outermost, or else that
// of `path`. Returns NULL if `path` has none.
static char *select_directory(struct lsp_server *server, const char *path)
{
    const char *flags_path = lsp_get_flags(server, path)->path;
    char *directory = lsp_get_parent_directory(*flags_path ? flags_path : path);
    for (size_t i = 0; directory && i < json_array_size(server->workspace_directories); i++) {
        const char *root = json_string_value(json_array_get(server->workspace_directories, i));
        if (strncmp(directory, root, strlen(root)) == 0 && directory[strlen(root)] == '/')
            directory[strlen(root)] = '\0';
    }
    return directory;
}

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    return a->rank != b->rank ? a->rank - b->rank : strcmp(a->path, b->path);
}

static void mark_includers(struct search *search, const char *path)
{
    json_t *queue = json_array();
    json_array_append_new(queue, json_string_nocheck(lsp_get_base_name(path)));
    for (size_t next = 0; next < json_array_size(queue); next++) {
        const char *name = json_string_value(json_array_get(queue, next));
        for (size_t i = 0; i < search->count; i++) {
            struct candidate *candidate = &search->candidates[i];
            if (candidate->is_includer || !json_object_get(candidate->included_names, name))
                continue;
            candidate->is_includer = true;
            json_array_append_new(queue, json_string_nocheck(lsp_get_base_name(candidate->path)));
        }
    }
    json_decref(queue);
}

json_t *lsp_find_includers(struct lsp_server *server, const char *path, bool *is_complete)
{
    struct search search = {.server = server, .is_complete = true};
    for (const struct lsp_document *document = server->documents; document;
         document = document->next)
        add_candidate(&search, document->path, document->text, true);
    char *directory = select_directory(server, path);
    if (directory)
        search_directory(&search, directory, 0);
    free(directory);
    *is_complete &= search.is_complete;
    if (search.count)
        qsort(search.candidates, search.count, sizeof *search.candidates, compare_candidates);
    mark_includers(&search, path);
    json_t *paths = json_array();
    for (size_t i = 0; i < search.count; i++) {
        if (search.candidates[i].is_includer)
            json_array_append_new(paths, json_string_nocheck(search.candidates[i].path));
        json_decref(search.candidates[i].included_names);
        free(search.candidates[i].path);
    }
    free(search.candidates);
    return paths;
}
