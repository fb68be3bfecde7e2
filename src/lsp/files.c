// Strings, paths, URIs and files.
#define _XOPEN_SOURCE 700
#include "lsp/server.h"

#include <ctype.h>
#include <sys/stat.h>

enum { MAX_FILE_SIZE = 64 << 20, MAX_PATH_SIZE = 4096 };

void *lsp_reallocate(void *memory, size_t size)
{
    void *resized = realloc(memory, size);
    if (!resized) {
        fputs("glspv: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return resized;
}

char *lsp_copy_text(const char *text, size_t length)
{
    char *copy = memcpy(lsp_reallocate(nullptr, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

char *lsp_copy_string(const char *text)
{
    return lsp_copy_text(text, strlen(text));
}

static bool has_drive_letter(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

bool lsp_is_absolute_path(const char *path)
{
    return *path == '/' || has_drive_letter(path);
}

char *lsp_join_paths(const char *directory, const char *name)
{
    if (lsp_is_absolute_path(name) || !*directory)
        return lsp_copy_string(name);
    size_t length = strlen(directory), size = length + strlen(name) + 2;
    char *path = lsp_reallocate(nullptr, size);
    snprintf(path, size, "%s%s%s", directory, directory[length - 1] == '/' ? "" : "/", name);
    return path;
}

const char *lsp_get_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *lsp_get_parent_directory(const char *path)
{
    const char *name = lsp_get_base_name(path);
    if (name == path || !*name || !lsp_is_absolute_path(path))
        return nullptr;
    bool is_root = strchr(path, '/') + 1 == name;
    return lsp_copy_text(path, (size_t)(name - path) - !is_root);
}

char *lsp_resolve_directory(const char *path)
{
    char resolved[MAX_PATH_SIZE];
#ifdef _WIN32
    if (!_fullpath(resolved, path, sizeof resolved))
        return lsp_copy_string(path);
    *resolved = (char)toupper((unsigned char)*resolved);
    for (char *c = resolved; (c = strchr(c, '\\'));)
        *c = '/';
    return lsp_copy_string(resolved);
#else
    return lsp_copy_string(realpath(path, resolved) ? resolved : path);
#endif
}

char *lsp_canonicalize_path(const char *path)
{
    char *directory = lsp_get_parent_directory(path);
    if (!directory)
        return lsp_copy_string(path);
    char *resolved = lsp_resolve_directory(directory);
    char *canonical = lsp_join_paths(resolved, lsp_get_base_name(path));
    free(resolved);
    free(directory);
    return canonical;
}

char *lsp_convert_uri_to_path(const char *uri)
{
    const char *start =
        strncmp(uri, "file:", strlen("file:")) == 0 ? uri + strlen("file:") : nullptr;
    if (start && strncmp(start, "//", 2) == 0)
        start = strchr(start + 2, '/');
    if (!start)
        return lsp_copy_string(uri);
    char *decoded = lsp_copy_string(start), *out = decoded;
    for (const char *c = start; *c; c++) {
        bool is_escape =
            *c == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2]);
        *out++ = (char)(is_escape ? strtol((char[]){c[1], c[2], '\0'}, nullptr, 16) : *c);
        c += is_escape ? 2 : 0;
    }
    *out = '\0';
    char *path = lsp_canonicalize_path(decoded + (*decoded && has_drive_letter(decoded + 1)));
    free(decoded);
    return path;
}

char *lsp_convert_path_to_uri(const char *path)
{
    size_t size = sizeof "file:///" + 3 * strlen(path);
    char *uri = lsp_reallocate(nullptr, size);
    size_t length = (size_t)snprintf(uri, size, "file://%s", *path == '/' ? "" : "/");
    for (const unsigned char *c = (const unsigned char *)path; *c; c++)
        length += (size_t)snprintf(uri + length, size - length,
                                   isalnum(*c) || strchr("/-._~", *c) ? "%c" : "%%%02X", *c);
    return uri;
}

char *lsp_read_file(const char *path, size_t *length)
{
    static const char bom[] = "\xef\xbb\xbf";
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > MAX_FILE_SIZE)
        return nullptr;
    FILE *file = fopen(path, "rb");
    if (!file)
        return nullptr;
    char *text = lsp_reallocate(nullptr, (size_t)status.st_size + 1);
    *length = fread(text, 1, (size_t)status.st_size, file);
    fclose(file);
    text[*length] = '\0';
    // Editors remove the mark, so their positions exclude it.
    if (strncmp(text, bom, strlen(bom)) == 0) {
        *length -= strlen(bom);
        memmove(text, text + strlen(bom), *length + 1);
    }
    return text;
}
